"""A pool of local processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection

from spadille.game.errors import SpadilleError
from spadille.lab.arena.engines import close_all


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
