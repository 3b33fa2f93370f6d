"""Where tasks run: a pool of local processes, or a Dask cluster whose workers have the same code."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import re
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

from spadille.game.errors import MalformedError, SpadilleError, printable, quote
from spadille.lab.arena.outside_bots import close_all
from spadille.system.installation import needs, source_hash

SECONDS_TO_CONNECT = 5.0

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):(\d{1,5})")
Arguments = ParamSpec("Arguments")
T = TypeVar("T")

_PARTS = ("game", "solver", "bots", "lab/arena", "lab/study")


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    """Processes that stop at once, with their engines, when this ends or its own process dies."""
    context = multiprocessing.get_context("spawn")
    # A worker exits when this pipe closes, so it stops in mid-task whether the pool ends or the parent dies.
    their_end, our_end = context.Pipe(duplex=False)
    with ProcessPoolExecutor(workers, context, _start_worker, (their_end,)) as pool, their_end, our_end:
        # Workers inherit the ignored signal, so Ctrl-C cannot interrupt one as it starts.
        with _ignoring_ctrl_c():
            for _ in range(workers):
                pool.submit(int)
        try:
            yield pool
        except BrokenExecutor:
            raise SpadilleError("A worker process was killed, perhaps for want of memory.") from None


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    with ExitStack() as restore:
        # Only the main thread may change a handler.
        with suppress(ValueError):
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _start_worker(their_end: Connection) -> None:
    def exit_when_closed() -> None:
        with suppress(EOFError, OSError):
            their_end.recv()
        close_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output is the report's, so what somebody's bot prints goes to standard error.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=exit_when_closed, daemon=True).start()


class Cluster(Executor):
    """Dask runs a task again if its worker dies, and a task's result follows from its arguments."""

    def __init__(self, client: Any) -> None:
        self.threads: int = sum(client.nthreads().values())
        self._client = client

    def submit(
        self, fn: Callable[Arguments, T], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[T]:
        # Not pure: Dask would share the task with anybody who sent the same.
        task = self._client.submit(pickle.loads, sealed(partial(fn, *args, **kwargs)), pure=False)
        # Dask's own executor would never finish a future whose scheduler dies as its result is fetched.
        return asyncio.run_coroutine_threadsafe(_fetch(task), self._client.loop.asyncio_loop)


async def _fetch(task: Any) -> Any:
    try:
        return await task
    except OSError:
        # It is the task's own error, or else the connection's.
        if task.status == "error":
            raise
        raise CancelledError from None


@contextmanager
def cluster(
    address: str, tell: Callable[[str], None], afterwards: Callable[[], None] | None = None
) -> Iterator[Cluster]:
    """When this ends, its waiting tasks are dropped, and every worker runs `afterwards`."""
    if not (found := _ADDRESS.fullmatch(address)) or not 0 < int(found[1]) < 2**16:
        raise MalformedError(f"--scheduler: {quote(address)} is not an address such as tcp://HOST:8786.")
    with needs("dask", "--scheduler"):
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

    with _quiet_dask(), _connected(address) as client:
        pool = Cluster(client)
        if not pool.threads:
            tell(f"Waiting for a worker to join. To start one: dask worker {address}")
        try:
            yield pool
        except (CancelledError, asyncio.CancelledError, ClosedClientError):
            raise SpadilleError(f"The scheduler at {address} was lost, or cancelled the work.") from None
        except KilledWorker:
            raise SpadilleError("One task killed several workers in a row. See their logs.") from None
        except ModuleNotFoundError as error:
            raise SpadilleError(
                f"A worker has no module {error.name}. Install the same spadille on every machine."
            ) from None
        finally:
            if afterwards and client.status == "running":
                # Tidying must not hide a result, or the failure that made it impossible.
                with suppress(Exception):
                    tidy = sealed(afterwards)
                    client.run(pickle.loads, tidy, on_error="ignore", callback_timeout=SECONDS_TO_CONNECT)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    # Dask's own types are too partial to check against.
    dask: Any = import_module("distributed")

    async def knock() -> None:
        # A client would wait for ever on a port that opens but is not Dask's, such as the dashboard's.
        options = dask.Security().get_connection_args("client")
        async with asyncio.timeout(SECONDS_TO_CONNECT):
            await (await dask.comm.connect(address, **options)).close()

    try:
        asyncio.run(knock())
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, MemoryError):
        # Dask reads another protocol's first bytes as the size of a message.
        raise SpadilleError(
            f"No Dask scheduler answered at {address} within {SECONDS_TO_CONNECT:g} s. "
            "Check the address that `dask scheduler` printed."
        ) from None
    except Exception as error:
        # Dask has no class of its own for a missing certificate or a scheduler that it cannot understand.
        raise SpadilleError(f"The scheduler at {address} cannot be used: {printable(str(error))}") from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close()


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """It logs tracebacks for failures that are told here in a sentence."""
    with ExitStack() as restore:
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield


def fingerprint() -> str:
    """A hash of all that results depend on."""
    return source_hash(*_PARTS)


def sealed(task: Callable[[], object]) -> bytes:
    """Bytes that `pickle.loads` turns into the task's result, where the code is the same as here.

    So a scheduler needs no spadille, and a worker checks its code before it reads the task.
    """
    return pickle.dumps(_Sealed(pickle.dumps(task)))


class _Sealed:
    def __init__(self, task: bytes) -> None:
        self._task = task

    def __reduce__(self) -> tuple[object, ...]:
        return _run_if_same, (fingerprint(), self._task)


def _run_if_same(theirs: str, task: bytes) -> object:
    if theirs != fingerprint():
        raise SpadilleError(
            f"A worker on {socket.gethostname()} has another version of spadille. "
            "Install the same one on every machine, and restart the workers."
        )
    return pickle.loads(task)()
