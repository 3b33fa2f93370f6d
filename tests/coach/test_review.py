import json
from dataclasses import replace

import pytest

from spadille import Match, Record, get_bot, play_out, save_record
from spadille.coach.playback import playback
from spadille.coach.review import account, choices, costliest, judge, review_hand
from tests.support.helpers import after, drawn, run

RECORD = Record(play_out(Match.new({"hand_limit": 1}, seed=5), [get_bot("random", 1), get_bot("book")]))


@pytest.fixture(scope="module")
def decisions():
    return review_hand(RECORD, 1)


def test_forced_moves_and_the_clocks_moves_are_left_out():
    moves = [move for move, _, _ in choices(replace(RECORD, timeouts={1: (2, 27)}), 1)]
    assert moves[:3] == [1, 3, 4]
    assert not {27, 53, 54} & set(moves)


def test_a_decision_is_judged_the_same_whatever_the_hidden_cards_were():
    mine = "AQ94.K3.AT72.J63"
    matches = [drawn(mine, theirs) for theirs in ("KJT8765.AQJ.K.AK", ".98765.9865.9875")]
    hands = [match.hand._replace(discards=((), ())) for match in matches]
    assert (
        len(
            {
                str(judge(27, replace(match, hand=hand), "6"))
                for match, hand in zip(matches, hands, strict=True)
            }
        )
        == 1
    )


def test_a_blunder_is_a_mistake_and_an_equal_card_is_not():
    match = drawn("AKQJT98.A5432..2", "765432.KQJT98..A")
    assert judge(27, match, "0").mistake
    equal = judge(30, after(match, "7 5 2H"), "KH")
    assert (equal.loss, equal.mistake) == (0, False)


def test_skill_and_luck_add_up_and_the_random_player_loses_more(decisions):
    careless, careful = (account(RECORD.match, decisions, seat) for seat in (0, 1))
    assert careless.start - careless.lost + careless.given + careless.luck == pytest.approx(careless.end)
    assert careless.lost == pytest.approx(careful.given)
    assert careless.lost > careful.lost
    losses = [decision.loss for decision in costliest(decisions, 0)]
    assert losses == sorted(losses, reverse=True) != []


def test_the_two_accounts_of_an_unfinished_match_end_at_one_moment(decisions):
    unfinished = RECORD.match.rewound(1, 30)
    so_far = [decision for decision in decisions if (decision.hand, decision.move) <= (1, 30)]
    assert sum(account(unfinished, so_far, seat).end for seat in (0, 1)) == pytest.approx(1)


def test_the_blind_choice_is_the_first_decision_and_the_first_frame():
    start = Match.new({"deck": "jokers", "blind": 6, "hand_limit": 1}, seed=2, first=0, scores=(100, 0))
    record = Record(play_out(start.deal().apply("blind"), [get_bot("book")] * 2))
    made = list(choices(record, 1))
    decisions = [judge(*choice) for choice in (made[0], made[1], made[27])]
    assert [(one.move, one.seat, one.situation[:7]) for one in decisions] == [
        (1, 1, "before "),
        (2, 0, "offered"),
        (28, 0, "bidding"),
    ]
    frames = playback(record, decisions)["hands"][0]["frames"]
    assert [(frames[one.move - 1]["seat"], frames[one.move - 1]["action"]) for one in decisions] == [
        (one.seat, one.action) for one in decisions
    ]
    assert [frame["bids"] for frame in frames[:2]] == [(None, None), (None, 6)]
    assert frames[-1]["tricks"] == record.match.hands[0].tricks


def test_the_command_prints_the_same_decisions(tmp_path, decisions):
    save_record(RECORD, tmp_path / "match.json")
    printed = json.loads(run("review", tmp_path / "match.json", "--json").stdout)["decisions"]
    keys = ("hand", "move", "seat", "action", "best", "loss")
    assert [[one[key] for key in keys] for one in printed] == [
        [getattr(one, key) for key in keys] for one in decisions
    ]
