"""Reviewing finished matches in the background."""

import pickle
import shutil
from concurrent.futures import BrokenExecutor
from functools import cache, partial

import pytest
from sqlalchemy import select

from spadille import IllegalError, Match, Record, Rules, get_bot
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.storage import schema as stored
from spadille.site.frame.storage.schema import events
from spadille.site.progress import queries as finished
from spadille.site.progress.grading import PlayerProgress
from spadille.site.review import queries as reviews
from spadille.site.review.work import submission
from spadille.table.duties import advice_event
from spadille.table.events import Hint
from spadille.table.opening import Plan
from spadille.table.settings import DAY, Settings
from tests.released.test_released import RELEASES
from tests.support.club import Club
from tests.support.visitors import Site, Visitor, words


@cache
def _result_of(pickled):
    job, arguments = pickle.loads(pickled)
    return pickle.dumps(job(*arguments))


class InThisProcess:
    """The work is pure, and these tests play the same few hands, so each piece is done once."""

    async def run(self, job, *arguments):
        return pickle.loads(_result_of(pickle.dumps((job, arguments))))

    async def rest(self):
        pass

    def close(self):
        pass


@pytest.fixture(autouse=True)
def _no_second_process(monkeypatch):
    monkeypatch.setattr("spadille.server.server.BackgroundProcess", InThisProcess)


def play(club, host, friend=None, *, hint=False, **settings):
    """A short Honeymoon: four draws, and the host concedes."""
    club.people, club.now = [host, friend], club.now + 1
    plan = Plan(Settings(Rules.of("honeymoon", best_of=1), **settings), None if friend else "book")
    club.id = club.run(club.lobby.open(host, plan))
    if friend:
        club.run(club.lobby.accept(club.id, friend))
    for seat in club.table.people:
        club.ask(seat, "value", hand=1, value=str(seat) * 64)
    club.move(4)
    if hint:
        club.run(club.referee.submit(club.id, lambda _, now: Hint(now, 0)))
    club.ask(0, "concede", hand=1)
    return club.id


def work(club, progress=None):
    steps = 0
    while club.run((progress or club.progress).step()):
        steps += 1
    return steps


def matches(club, player):
    return club.run(club.progress.matches(player.id))


def column(club, name):
    return club.run(club.database.run(lambda connection: connection.scalars(select(name)).all()))


def test_both_friends_get_a_grade_from_one_review_unless_an_old_release_noted_a_hint(club):
    ada, bo = club.player(), club.player()
    play(club, ada, bo, hints=True)
    play(club, ada, bo, hints=True, hint=True)
    work(club)
    assert [(one.listing.helped, bool(one.grade)) for one in matches(club, ada)] == [
        (True, False),
        (False, True),
    ]
    assert [(one.seat, bool(one.grade)) for one in matches(club, bo)] == [(1, True)] * 2
    assert all(one.summary and not one.waiting for one in matches(club, ada))
    assert len(column(club, stored.reviewed_hands.c.number)) == 2


def test_a_hint_an_undo_and_a_draw_left_to_the_table_cost_the_grade_only_their_own_moves(quick_club):
    club = quick_club
    club.sit_down(Rules.of("honeymoon", best_of=1), clock=None, bot="book", newcomers=True)
    club.run(club.referee.submit(club.id, partial(advice_event, 0, club.table.position)))
    club.move(3)
    club.ask(0, "undo", position=club.table.position)
    club.move(2)
    club.ask(0, "draw_rest", hand=1)
    club.ask(0, "concede", hand=1)
    work(club)
    [match] = matches(club, club.people[0])
    assert match.grade
    assert match.summary.tally.decisions == 2


def test_a_duel_of_one_hand_is_graded_and_a_grade_from_few_moves_says_so(quick_club, cleanup):
    ada = Visitor(cleanup(Site(quick_club)))
    ada.open(bot="book", hand_limit=1).move().move().ask("resign")
    work(quick_club)
    page = words(ada.get("/me"))
    assert ("From too few moves" in page, "Review Rough grade" in page) == (True, True)
    ada.open(bot="book", hand_limit=1).play()
    work(quick_club)
    page = words(ada.get("/me"))
    assert f"Review Grade {matches(quick_club, ada.player)[0].grade.value:.0f}" in page
    assert "In Duel, out of 100" in page


def test_warnings_mark_a_match_against_a_bot_and_do_nothing_between_friends(quick_club):
    ada = quick_club.player()
    play(quick_club, ada, warnings=True)
    play(quick_club, ada, quick_club.player(), warnings=True)
    assert [one.listing.helped for one in matches(quick_club, ada)] == [False, True]


def test_a_match_waits_out_the_delay_unless_its_player_looks(club):
    progress = PlayerProgress(club.database, club.reviews, club.puzzles, 60)
    ada, bo = club.player(), club.player()
    play(club, ada)
    play(club, bo)
    assert not work(club, progress)
    assert matches(club, ada)[0].waiting
    work(club, progress)
    assert sorted(column(club, stored.finished.c.due_at), key=str) == [0, None]
    club.now += 60
    work(club, progress)
    assert column(club, stored.finished.c.due_at) == [None, None]


def test_players_take_turns_and_a_claim_lapses(club):
    ada, bo = club.player(), club.player()
    first, second, third = play(club, ada), play(club, ada), play(club, bo)

    def claim(later=0):
        claimed = club.run(club.database.run(finished.claim, club.now + later, 0))
        return claimed[0].key["table_id"] if claimed else None

    assert [claim() for _ in range(4)] == [first, third, second, None]
    assert claim(reviews.LEASE + 1) == first


def test_a_review_that_somebody_waits_for_goes_before_the_next_background_step(quick_club):
    club, queue = quick_club, quick_club.reviews
    play(club, club.player())
    asked = submission(Record(Match.new("honeymoon", seed=1).deal().apply("keep").concede(0)))
    seen = []

    async def when_idle():
        seen.append(await queue.peek(asked.id))
        await queue.add(asked, "here", uploaded=True)
        return await club.progress.step()

    queue.when_idle[:] = [when_idle]
    while len(seen) < 2:
        club.run(queue.work())
    assert (seen[0], seen[1].finished) == (None, True)


def test_only_the_latest_matches_are_kept_but_a_review_that_was_opened_stays(club, monkeypatch):
    monkeypatch.setattr(finished, "MAX_MATCHES", 2)
    ada = club.player()
    for _ in range(2):
        play(club, ada)
    work(club)
    opened, unopened = (one.review_id for one in matches(club, ada))
    club.run(club.reviews.progress(opened, "here"))
    latest = {play(club, ada) for _ in range(2)}
    work(club)
    assert set(column(club, stored.finished.c.table_id)) == latest
    kept = column(club, stored.reviews.c.id)
    assert (opened in kept, unopened in kept, len(kept)) == (True, False, 3)


def test_a_match_from_an_older_version_is_reviewed_once_its_player_looks(club):
    play(club, ada := club.player())
    club.run(club.database.run(lambda connection: connection.execute(stored.finished.delete())))
    assert not work(club)
    assert matches(club, ada)[0].waiting
    work(club)
    assert matches(club, ada)[0].grade


def test_a_damaged_match_waits_and_holds_up_no_other(club):
    ada = club.player()
    damaged, _ = play(club, ada), play(club, ada)
    gap = events.delete().where(events.c.table_id == damaged, events.c.number == 3)
    club.run(club.database.run(lambda connection: connection.execute(gap)))
    work(club)
    assert [(one.waiting, bool(one.grade)) for one in matches(club, ada)] == [(False, True), (False, False)]


def test_hands_reviewed_during_a_match_are_not_reviewed_again(club):
    club.sit_down("honeymoon", clock=None, bot="book", newcomers=True)
    club.move(2)
    club.ask(0, "concede", hand=1)
    club.run(club.reviews.add(submission(club.table.record.public()), "here", uploaded=True))
    assert club.run(club.reviews.step())
    club.ask(0, "value", hand=2, value="0" * 64)
    club.ask(0, "concede", hand=2)
    whole = submission(club.table.record.public())
    club.run(club.reviews.add(whole, "here", uploaded=False))
    assert club.run(club.reviews.peek(whole.id))[:2] == (1, 2)


def test_a_clear_mistake_comes_back_as_a_puzzle_that_leads_to_its_review(club):
    ada = club.player()
    club.people, plan = [ada, None], Plan(Settings(Rules.of("honeymoon", best_of=1)), "book")
    club.id = club.run(club.lobby.open(ada, plan))
    club.ask(0, "value", hand=1, value="0" * 64)
    while not (offer := club.table.match.view().offer).endswith("S"):
        club.ask(0, "move", position=club.table.position, action=get_bot("book")(club.table.match.view()))
    club.ask(0, "move", position=club.table.position, action="refuse")
    club.ask(0, "concede", hand=1)
    work(club)
    due = club.run(club.puzzles.student(ada.id)).due(club.now)
    [puzzle] = [one.puzzle for one in due if one.puzzle.view.offer == offer]
    assert (puzzle.answers, puzzle.origin["action"]) == (("keep",), "refuse")
    assert puzzle.origin["review"].startswith(
        f"/review/{matches(club, ada)[0].review_id}?seat=0&hand=1&move="
    )


def execute(database, statement):
    with database.engine.begin() as connection:
        connection.exec_driver_sql(statement)


@pytest.mark.parametrize("step", ["submission_of_table", "decisions_in", "summary_of"])
def test_a_match_whose_review_keeps_failing_is_tried_ever_more_slowly_and_gets_its_grade(
    quick_club, monkeypatch, step
):
    club, tries, waits = quick_club, [], [*finished.QUEUE.retries, DAY]

    async def run(job, *arguments):
        if job.__name__ == step and len(tries) < len(waits):
            tries.append(club.now)
            raise BrokenExecutor("killed")
        return await InThisProcess().run(job, *arguments)

    monkeypatch.setattr(club.reviews.slow, "run", run)
    play(club, ada := club.player())
    work(club)
    for wait in waits:
        club.now += wait - 1
        assert not matches(club, ada)[0].grade
        assert not work(club)
        club.now += 1
        assert work(club)
    assert matches(club, ada)[0].grade
    assert club.run(club.server.job_status())["grades"] == (0, tries[-1], "BrokenExecutor: killed")


@pytest.mark.parametrize("damaged", ["mistakes", "summary"])
def test_a_damaged_row_holds_up_no_other_and_keeps_its_grade(club, damaged):
    play(club, ada := club.player())
    work(club)
    [before] = matches(club, ada)
    text = '[{"action": 1}]' if club.database.backend.shared else "[{"  # PostgreSQL checks the syntax
    execute(club.database, f"UPDATE finished SET {damaged} = '{text}', due_at = 0")
    play(club, ada)
    matches(club, ada)
    work(club)
    later, earlier = matches(club, ada)
    assert (bool(later.grade), earlier.grade) == (True, before.grade)


def test_two_servers_do_not_review_one_match_for_its_two_players_at_once(club):
    play(club, club.player(), club.player())
    assert [len(club.run(club.database.run(finished.claim, club.now, 0))) for _ in range(2)] == [1, 0]


def test_an_upgrade_gives_back_lost_grades_and_keeps_the_queue_of_reviews(database, cleanup):
    release, old = (
        next(folder for folder in RELEASES if folder.name == "0.2"),
        cleanup(ServerDatabase(database)),
    )
    if old.backend.shared:
        with old.engine.begin() as connection:
            connection.connection.cursor().execute((release / "site.postgres.sql").read_text("utf-8"))
    else:
        shutil.copy(release / "site.db", database)
    old = cleanup(ServerDatabase(database))
    execute(old, "DELETE FROM finished WHERE summary IS NULL")
    execute(old, "UPDATE finished SET summary = NULL, mistakes = NULL, turn = NULL")
    execute(old, "INSERT INTO reviews (id, record, hands) VALUES ('a', '{}', 1), ('b', '{}', 1)")
    execute(old, "INSERT INTO review_queue VALUES ('b', 1), ('a', 2)")
    club = cleanup(Club(database))
    assert list(club.run(club.database.run(reviews.queue))) == ["b", "a"]
    lost = column(club, stored.finished.c.table_id)
    with_summary = select(stored.finished.c.table_id).where(stored.finished.c.summary.is_not(None))
    club.now = 1e10
    work(club)
    assert lost
    assert set(lost) <= set(
        club.run(club.database.run(lambda connection: connection.scalars(with_summary).all()))
    )


@pytest.mark.parametrize("moves", [0, 4])
def test_a_match_resigned_in_its_first_hand_is_reviewed_if_anything_was_played(club, moves):
    club.sit_down(clock=None, newcomers=True)
    club.move(moves)
    club.ask(0, "resign")
    work(club)
    for player in club.people:
        assert [bool(one.grade) for one in matches(club, player)] == [True] * bool(moves)


def test_a_match_with_no_hand_says_why_it_has_no_review():
    with pytest.raises(IllegalError, match="nothing to review"):
        submission(Record(Match.new("duel", seed=1).resign(0)))
