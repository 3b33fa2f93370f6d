"""Real servers on one real PostgreSQL."""

import os
import signal
import subprocess
import sys
import time

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from spadille import MalformedError
from spadille.lab.load.harness import ServerProcess
from spadille.server.listening import listen
from tests.support.guests import Guest, Pair, Server
from tests.support.helpers import SPADILLE, run
from tests.support.postgres import Cluster


def apart(one, other, cleanup, **options):
    """Two friends, each on a server of their own."""
    return Pair(cleanup(Guest(one)), cleanup(Guest(other)), **options)


def test_friends_on_different_servers_see_each_others_moves_and_presence(postgres, cleanup):
    one, other = cleanup(Server(postgres)), cleanup(Server(postgres))
    pair = apart(one, other, cleanup)
    pair.move(54)
    assert [line.at(55)["results"][0]["number"] for line in pair.lines] == [1, 1]

    host, friend = pair.lines
    friend.socket.close()
    host.until(lambda message: message.get("online") == [True, False])
    back = pair.guests[1].connect(pair.path)
    for line in (host, back):
        line.until(lambda message: message.get("online") == [True, True])

    invitation = pair.guests[0].open_table()
    waiting = pair.guests[1].connect(invitation)
    waiting.hear("table")
    pair.guests[0].http.post(f"{invitation}/cancel")
    assert "no such table" in waiting.hear("closed")["reason"]
    assert pair.guests[0].http.get("/t/%00").status_code == 404


def test_play_goes_on_after_the_database_crashes_and_notices_are_missed(postgres_url, cleanup, tmp_path):
    cluster = cleanup(Cluster())
    with (tmp_path / "log").open("w") as log:
        one, other = (cleanup(Server(cluster.url, stderr=log)) for _ in range(2))
    pair = apart(one, other, cleanup, clock=15)
    pair.move(4)
    mover = pair.mover
    waiter, deaf = (pair.lines[1], other) if mover is pair.lines[0] else (pair.lines[0], one)

    cluster.crash()
    assert httpx.get(f"{one.url}/healthz", trust_env=False).status_code == 503
    mover.send("move", position=pair.position, action="keep")
    assert mover.hear("refused")["reason"].startswith("The server cannot use its database")

    # The waiter's server is frozen, so it cannot be listening when the move is made.
    deaf.process.send_signal(signal.SIGSTOP)
    cluster.start()
    mover.send("move", position=pair.position, action="keep")
    pair.position = mover.at(pair.position + 1)["position"]
    deaf.process.send_signal(signal.SIGCONT)
    assert waiter.at(pair.position)["draws"] == mover.table["draws"]
    pair.move(4)
    assert pair.mover.table["position"] == 10

    logged = (tmp_path / "log").read_text()
    secrets = [pair.path[3:], *(guest.http.cookies["spadille"] for guest in pair.guests), "Traceback"]
    assert "The database failed" in logged
    assert [secret for secret in secrets if secret in logged] == []


def test_no_move_is_lost_or_doubled_when_workers_are_killed(postgres_url):
    result = run(
        "bench",
        "faults",
        "--postgres",
        postgres_url,
        "--tables",
        6,
        "--kills",
        2,
        "--every",
        1,
        "--seekers",
        0,
    )
    counts = {line[9:]: int(line[:8].replace(",", "")) for line in result.stdout.splitlines()}
    assert (result.returncode, counts["kills"], counts["moves lost"], counts["moves doubled"]) == (0, 2, 0, 0)
    assert min(counts["reconnections"], counts["moves acknowledged"], counts["records replayed"]) > 0


def test_sigterm_stops_every_worker_cleanly_and_tells_the_pages(database, cleanup):
    workers = ["--workers", "2"] if "://" in database else []
    server = cleanup(Server(database, *workers, stderr=subprocess.PIPE))
    pair = apart(server, server, cleanup)
    server.process.terminate()
    with pytest.raises(ConnectionClosed, match="1012"):
        pair.lines[0].hear("nothing")
    # The pipes close only when the last worker has gone.
    assert (server.process.communicate()[1], server.process.returncode) == ("", 0)


def test_ctrl_c_while_the_workers_load_stops_them_quietly(postgres):
    command = [*SPADILLE, "serve", "--port", "0", "--workers", "2", "--database", postgres]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0) as server:
        host = ServerProcess(psutil.Process(server.pid), 0)
        while server.poll() is None and not any(one.cpu_times().user > 0.05 for one in host.workers()):
            time.sleep(0.02)
        os.killpg(server.pid, signal.SIGINT)
        assert (server.communicate(timeout=60)[1], server.returncode) == (b"", 0)


def test_an_empty_host_does_not_mean_every_network():
    with pytest.raises(MalformedError, match="--host is empty"):
        listen("", 0)


def test_workers_do_not_outlive_a_killed_server(postgres, cleanup):
    server = cleanup(Server(postgres, "--workers", "2"))
    workers = ServerProcess(psutil.Process(server.process.pid), server.port).workers()
    server.process.kill()
    server.process.communicate(timeout=60)  # the pipe closes only when the last worker has gone
    assert len(workers) == 2
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"{server.url}/healthz", trust_env=False)


def test_settings_come_from_the_environment_and_sqlite_refuses_several_workers(tmp_path):
    settings = {"SPADILLE_WORKERS": "2", "SPADILLE_PORT": "0", "SPADILLE_DATABASE": str(tmp_path / "x.db")}
    result = run(env=os.environ | settings)
    assert (result.returncode, result.stderr.split(",")[0]) == (2, "Several workers need PostgreSQL")
    assert not (tmp_path / "x.db").exists()


def test_postgresql_without_its_extra_says_what_to_install():
    code = "import sys; sys.modules['psycopg'] = None; from spadille.cli.main import main; main()"
    command = [sys.executable, "-c", code, "serve", "--port", "0", "--database", "postgresql:///club"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, 'pip install ".[postgres]"' in result.stderr) == (1, True)
