"""What worker processes need to know about the machine and their parent."""

import multiprocessing
import os
from collections.abc import Callable
from threading import Thread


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
