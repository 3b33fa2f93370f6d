import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from spadille.lab.load.scratch import scratch_database
from tests.club import Club
from tests.helpers import need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPADILLE_HOME", str(tmp_path / "home"))
    for name in ("UV", "SPADILLE_DATABASE", "SPADILLE_HOST", "SPADILLE_PORT", "SPADILLE_WORKERS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def postgres_url():
    return need(os.environ.get("SPADILLE_TEST_POSTGRES"), "a PostgreSQL URL in SPADILLE_TEST_POSTGRES")


@pytest.fixture
def postgres(postgres_url):
    """The address of an empty schema."""
    with scratch_database(postgres_url) as address:
        yield address


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The address of an empty database, of each kind."""
    return str(tmp_path / "club.db") if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def club(database, cleanup):
    return cleanup(Club(database))


@pytest.fixture
def quick_club(tmp_path, cleanup):
    """On SQLite alone, for a test in which the kind of database cannot matter."""
    return cleanup(Club(str(tmp_path / "club.db")))
