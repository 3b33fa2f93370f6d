"""A Dask cluster as an executor, like the pool of local processes."""

import asyncio
import logging
import pickle
import re
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from spadille.game.errors import MalformedError, SpadilleError, printable, quote
from spadille.lab.arena.fingerprint import sealed
from spadille.system.extras import needs

SECONDS_TO_CONNECT = 5.0

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):(\d{1,5})")
Arguments = ParamSpec("Arguments")
T = TypeVar("T")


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
