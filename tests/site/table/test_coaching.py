import pytest

from spadille import IllegalError, Match, Record, get_bot, play_out
from spadille.table.opening import plan_retry
from spadille.table.snapshot import snapshot
from tests.support.club import on_sqlite


def until_a_question(club):
    while not club.table.question:
        club.move()
    return club.table.question


def test_a_question_stops_the_clock_and_its_answer_is_recorded(club):
    club.sit_down(bot="book", practice=True)
    first = until_a_question(club)
    club.wait(30)
    with pytest.raises(IllegalError, match="Answer the question"):
        club.move()
    club.ask(0, "answer", position=club.table.position, picked=list(first.answer))
    assert club.table.deadline == club.now + 2 + 15
    second = until_a_question(club)
    club.ask(0, "answer", position=club.table.position, picked=["nonsense"])
    marks = club.answers_of(club.people[0].id)
    assert sorted(marks) == sorted([(first.topic, True), (second.topic, False)])


@on_sqlite
def test_no_question_is_asked_in_a_hand_in_which_the_clock_moved_for_the_player(club):
    club.sit_down(bot="book", practice=True)
    club.move()
    club.wait(20)
    assert club.table.record.timeouts[1]
    until_a_question(club)
    assert club.table.hands_dealt == 2


@on_sqlite
def test_friends_are_asked_no_questions_and_get_hints_only_by_agreement(club):
    club.sit_down(practice=True)
    for _ in range(50):
        club.move()
        assert (club.table.question, club.table.hints) == (None, False)


@pytest.mark.parametrize("moves", [0, 27, 28, 29])
def test_a_retry_puts_the_player_in_the_deciding_seat_and_counts_in_no_record(club, moves):
    before = play_out(Match.new(seed=1), [get_bot("book")] * 2).rewound(3, moves)
    club.people = [club.player()]
    club.id = club.run(club.lobby.open(club.people[0], plan_retry(before, "expert")))
    was, now = before.view(), club.table.match.view()
    assert (now.seat, now.hand, now.legal, now.plays) == (0, was.hand, was.legal, was.plays)
    assert (now.scores[0], now.bags[1]) == (was.scores[was.seat], was.bags[was.opponent])
    club.ask(0, "resign")
    assert snapshot(club.table, 0, club.now)["cut"] is None
    assert Record.from_json(club.table.record.to_json()).match == club.table.match
    assert club.record_of(club.people[0].id) == {}


def test_a_marked_answer_is_kept_at_once_and_counts_once(quick_club):
    club = quick_club
    club.sit_down(bot="book", practice=True)
    question = until_a_question(club)
    club.ask(0, "mark", position=club.table.position, picked=["nonsense"])
    assert club.answers_of(club.people[0].id) == [(question.topic, False)]
    assert (snapshot(club.table, 0, club.now)["question"]["right"], club.table.deadline) == (False, None)
    club.ask(0, "answer", position=club.table.position, picked=list(question.answer))
    assert club.answers_of(club.people[0].id) == [(question.topic, False)]
