"""What a worker process needs: the machine's limits, and to end when its parent dies or its loop hangs."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
from collections.abc import Callable
from threading import Event, Thread

CHECKS_TO_MISS = 20

log = logging.getLogger("spadille")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def when_orphaned(stop: Callable[[], object]) -> None:
    """In a worker, call `stop` once its parent has died. In any other process, do nothing."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            stop()

    Thread(target=wait, daemon=True).start()


def allow_many_sockets() -> None:
    """Every connection is an open file, and the usual allowance is 1,024, or 256 on macOS."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def exit_if_blocked(check_every: float = 1.0) -> None:
    """End the process if this event loop is blocked, so that whatever started it can start another.

    uvicorn's health check cannot see that, since a thread answers it.
    """
    ran, cancelled = Event(), Event()

    def watch() -> None:
        # Count checks, not seconds: a machine that sleeps, or a SIGSTOP, halts this thread too.
        missed = 0
        while not cancelled.wait(check_every):
            missed = 0 if ran.is_set() else missed + 1
            ran.clear()
            if missed >= CHECKS_TO_MISS:
                log.critical("The event loop is blocked, so this process is ending. Its threads were here:")
                faulthandler.dump_traceback()
                os._exit(1)

    Thread(target=watch, name="watchdog", daemon=True).start()
    try:
        while True:
            ran.set()
            await asyncio.sleep(check_every)
    finally:
        cancelled.set()
