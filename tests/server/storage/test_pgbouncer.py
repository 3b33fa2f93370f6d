"""Real servers behind a real PgBouncer."""

from contextlib import closing

import pytest
from sqlalchemy import text

from spadille import MalformedError
from spadille.lab.load.harness import scratch_database
from spadille.server.storage.database import ServerDatabase
from tests.support.guests import Guest, Pair, Server
from tests.support.postgres import Cluster, PgBouncer


@pytest.fixture(scope="module")
def cluster():
    with closing(Cluster()) as running:
        yield running


def idle_limit(address):
    with closing(ServerDatabase(address)) as database, database.engine.connect() as connection:
        connection.rollback()
        return connection.scalar(text("SHOW idle_in_transaction_session_timeout"))


def test_friends_on_different_servers_play_through_pgbouncer(cluster, cleanup):
    pooler = cleanup(PgBouncer(cluster))
    pair = Pair(*(cleanup(Guest(cleanup(Server(pooler.url)))) for _ in range(2)))
    pair.move(20)
    assert [line.at(21)["position"] for line in pair.lines] == [21, 21]


def test_an_idle_transaction_is_limited_through_pgbouncer_and_a_hosts_own_limit_stands(cluster, cleanup):
    assert idle_limit(cleanup(PgBouncer(cluster)).url) == "30s"
    assert idle_limit(f"{cluster.url}?options=-cidle_in_transaction_session_timeout=7s") == "7s"


def test_a_benchmark_refuses_a_pooler_that_would_put_it_in_the_sites_own_schema(cluster, cleanup):
    pooler = cleanup(PgBouncer(cluster, "ignore_startup_parameters = options"))
    with pytest.raises(MalformedError, match="not to a pooler"), scratch_database(pooler.url):
        pass
