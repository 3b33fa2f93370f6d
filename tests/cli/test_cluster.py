"""`--scheduler`, against real Dask processes on loopback."""

import json
import os
import pickle
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from spadille import SpadilleError
from spadille.cli.main import main
from spadille.lab.arena import pools

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")

SHORT = ("--rule", "target=100", "--json")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

# A bot that kills a process of the test's cluster at its 500th move, in the middle of a pair, and only once.
FATAL = """
import os, pathlib, signal
moves = 0
def choose(view):
    global moves
    moves += 1
    if moves == 500 and (fuse := pathlib.Path({fuse!r})).exists():
        try:
            fuse.unlink()
            os.kill({victim}, signal.SIGKILL)
        except FileNotFoundError:
            pass
    return view.legal[0]
"""


@contextmanager
def dask_process(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def started(folder, workers):
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask_process(folder, "scheduler", "--port", "0"))
        worker = ("worker", "--no-nanny", "--nthreads", "1", "--local-directory", ".")
        processes = [stack.enter_context(dask_process(folder, *worker)) for _ in range(workers)]
        file = folder / "scheduler.json"
        while not (found := file.exists() and re.search(r'"(tcp://127[\d.]+:\d+)"', file.read_text())):
            assert scheduler.poll() is None
            time.sleep(0.05)
        yield SimpleNamespace(address=found[1], scheduler=scheduler, workers=processes)


@pytest.fixture
def spadille(monkeypatch, capsys, tmp_path):
    """The command, in this process, and in a folder that the cluster is not."""
    (tmp_path / "client").mkdir()
    monkeypatch.chdir(tmp_path / "client")

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["spadille", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return call


def figures(done):
    status, out, error = done
    assert status == 0, error
    return {key: value for key, value in json.loads(out).items() if key != "milliseconds"}


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


# One test, because a cluster is slow to start.
def test_a_cluster_gives_the_local_results_through_edits_and_deaths(spadille, tmp_path, monkeypatch):
    bot, fuse = tmp_path / "client" / "mine.py", tmp_path / "fuse"
    contest = ("arena", "mine:choose", "random", *SHORT, "--rule", "hand_limit=3", "--matches", 24)
    with started(tmp_path, workers=2) as dask:
        there = "--scheduler", dask.address

        # A worker is killed midway.
        bot.write_text(FATAL.format(fuse=str(fuse), victim="os.getpid()"))
        local = figures(spadille(*contest, "--workers", 1))
        fuse.touch()
        assert figures(spadille(*contest, *there)) == local
        assert {worker.poll() for worker in dask.workers} == {None, -signal.SIGKILL}

        # The worker that is left plays the bot as it is now, and not as it first saw it.
        bot.write_text("def choose(view):\n    return 1 / 0\n")
        status, _, error = spadille(*contest, *there)
        assert (status, "ZeroDivisionError" in error, "mine.py, line 2" in error) == (1, True, True)

        # An engine runs in the worker's folder, and ends with its contest.
        script = f"echo $$ > engine.pid; exec {shlex.quote(sys.executable)} -m spadille engine --bot book"
        engine = "cmd:" + shlex.join(["sh", "-c", script])
        assert figures(spadille("arena", engine, "book", *SHORT, "--matches", 4, *there))["share"] == 0.5
        assert not alive(int((tmp_path / "engine.pid").read_text()))

        study = "study", "honours", "--effort", 0.001, "--json"
        # Threads stand in for local processes, which would each load Numba.
        monkeypatch.setattr("spadille.cli.study.local_pool", ThreadPoolExecutor)
        assert figures(spadille(*study, *there)) == figures(spadille(*study, "--workers", 1))

        with monkeypatch.context() as patch:
            patch.setattr(pools, "fingerprint", lambda: "of other code")
            status, _, error = spadille(*contest, *there)
        assert (status, "has another version of spadille" in error) == (1, True)

        # The connection breaks just as a result is fetched, which a kill hits only now and then.
        with monkeypatch.context() as patch:
            patch.setattr("distributed.Client._gather_remote", AsyncMock(side_effect=ConnectionResetError))
            status, _, error = spadille("arena", "book", "book", *SHORT, "--matches", 2, *there)
        assert (status, "was lost" in error) == (1, True)

        # The scheduler is killed midway, and what was played so far is resumed here.
        bot.write_text(FATAL.format(fuse=str(fuse), victim=dask.scheduler.pid))
        fuse.touch()
        status, _, error = spadille(*contest, *there, "--resume", "totals.json")
        assert (status, f"The scheduler at {dask.address} was lost" in error) == (1, True)
        assert figures(spadille(*contest, "--workers", 1, "--resume", "totals.json")) == local


def test_a_task_is_not_even_read_by_other_code(monkeypatch):
    assert pickle.loads(pools.sealed(partial(int, "7"))) == 7
    task = pools.sealed(partial(int, "not a number"))
    monkeypatch.setattr(pools, "fingerprint", lambda: "of other code")
    with pytest.raises(SpadilleError, match="another version"):
        pickle.loads(task)


@pytest.mark.parametrize("listening", [False, True], ids=["a closed port", "a silent one"])
def test_a_scheduler_that_is_not_there_is_told_in_a_sentence(spadille, monkeypatch, listening):
    monkeypatch.setattr(pools, "SECONDS_TO_CONNECT", 0.2)
    # It stays bound, so that nobody else can take the port.
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"127.0.0.1:{port.getsockname()[1]}"
        status, out, error = spadille("arena", "book", "book", "--scheduler", address)
        assert (status, out, error.count("\n")) == (1, "", 1)
        assert error.startswith(f"No Dask scheduler answered at {address}")
        assert "TLS configuration" in spadille("study", "2", "--scheduler", f"tls://{address}")[2]


@pytest.mark.parametrize("command", [("arena", "book", "book"), ("study", "honours")], ids=["arena", "study"])
def test_bad_input_and_a_missing_extra_are_told_before_connecting(spadille, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "distributed", None)
    for options, wanted, words in [
        (["--scheduler", ""], 2, "not an address"),
        (["--scheduler", "127.0.0.1"], 2, "not an address"),
        (["--scheduler", "127.0.0.1:99999"], 2, "not an address"),
        (["--scheduler", "127.0.0.1:1", "--workers", 2], 2, "not both"),
        (["--scheduler", "127.0.0.1:1"], 1, 'pip install ".[dask]"'),
    ]:
        status, _, error = spadille(*command, *options)
        assert (status, words in error) == (wanted, True)
