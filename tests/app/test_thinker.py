"""Work that the app sends to its engine, with no browser."""

import asyncio
import pickle

import pytest

from spadille.app.database import MemoryStore
from spadille.app.thinker import Thinker, think, think_here
from spadille.game.errors import MalformedError
from spadille.game.rules import Rules
from spadille.site.progress import PlayerProgress
from spadille.site.review import LEASE
from tests.app.test_released import FIRST


def test_an_error_in_the_engine_reaches_the_page_in_its_own_words():
    with asyncio.Runner() as runner, pytest.raises(MalformedError, match="nonsense"):
        runner.run(Thinker(think_here).run(Rules.of, "nonsense"))


class Engine:
    """It notes each decision that it is asked about, and hangs at one if told to."""

    def __init__(self, hangs_at=None):
        self.judged, self.hangs_at, self.is_hung = [], hangs_at, False

    async def send(self, job):
        work, arguments = pickle.loads(job)
        if work.__name__ == "decisions_in":
            _, hand, start, stop = arguments
            assert stop == start + 1, "A hint would wait for more than one decision."
            if (hand, start) == self.hangs_at:
                self.is_hung = True
                await asyncio.Event().wait()
            self.judged.append((hand, start))
        return think(job)


async def work_until(tab, holds=lambda: False):
    """Returns the task, which may still be running."""

    async def work():
        while await tab.app[PlayerProgress].step():
            pass

    task = asyncio.create_task(work())
    while not (task.done() or holds()):
        await asyncio.sleep(0)
    return task


def is_reviewed(tab):
    return all(match.summary for match in tab.run(tab.app[PlayerProgress].matches("me")))


@pytest.mark.slow
def test_a_review_holds_up_no_move_and_another_tab_goes_on_with_it_but_never_beside_it(tab):
    first, second = Engine(hangs_at=(2, 3)), Engine()
    app = tab(send=first.send).begin("bot=random&duel.hand_limit=2")
    hands = len(app.play().match.hands)
    working = app.run(work_until(app, lambda: first.is_hung))
    assert app.begin("bot=book").move()[-1]["type"] == "table"

    other = tab(app.store, send=second.send)
    other.now = app.now
    other.run(work_until(other))
    assert (second.judged, is_reviewed(other)) == ([], False)

    working.cancel()  # the first tab is closed
    other.now += LEASE
    other.run(work_until(other))
    assert {hand for hand, _ in second.judged} == set(range(2, hands + 1))
    assert is_reviewed(other)


@pytest.mark.slow
def test_the_released_apps_finished_match_gets_its_review_unasked(tab):
    app = tab(MemoryStore(FIRST["texts"]))
    app.now = 2e9
    app.run(work_until(app))
    [match] = app.run(app.app[PlayerProgress].matches("me"))
    assert match.summary
    app.ask("/matches/delete", "")
    assert app.ask(f"/review/{match.review_id}").status == 404
