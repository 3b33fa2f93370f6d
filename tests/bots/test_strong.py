from dataclasses import replace

from spadille import Match, get_bot, play_out
from spadille.game.fields import by_seat
from tests.support.helpers import random_positions

strong = get_bot("strong", 1)


def test_it_beats_the_book():
    book, matches = get_bot("book"), [(Match.new(seed=seed), seat) for seed in range(20) for seat in (0, 1)]
    assert sum(play_out(match, by_seat(seat, strong, book)).winner == seat for match, seat in matches) >= 24


def test_like_a_club_player_it_pays_no_heed_to_the_score_until_the_hand_may_end_the_match():
    for match in random_positions({"hand_limit": 2}, 1):
        if match.legal and match.view().hand_number == 1:
            assert strong(match.view()) == strong(replace(match.view(), scores=(90, 10), bags=(9, 9)))
