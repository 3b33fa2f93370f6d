from contextlib import closing

import pytest

from tests.table.club import Club


@pytest.fixture
def club(database):
    with closing(Club(database)) as opened:
        yield opened
