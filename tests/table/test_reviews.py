"""The stored reviews, and the queue that works on them."""

import pytest

from spadille import Record
from spadille.table import reviewer
from tests.helpers import random_match
from tests.table.club import Club


@pytest.fixture
def other(club, database, cleanup):
    return cleanup(Club(database))


def test_a_review_is_worked_on_by_one_server(club, other):
    async def ask(server):
        desk = reviewer.Reviewer(server.database)
        await desk.progress(await desk.ask(Record(random_match("honeymoon", 1), ("A", "B"))))
        working = len(desk._working)
        desk.close()
        return working

    assert [server.run(ask(server)) for server in (club, other)] == [1, 0]
