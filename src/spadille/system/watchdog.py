"""Ending a process whose event loop is blocked, so that whatever started it can start another."""

import asyncio
import faulthandler
import logging
import os
from threading import Event, Thread

CHECKS_TO_MISS = 20

log = logging.getLogger("spadille")


async def exit_if_blocked(check_every: float = 1.0) -> None:
    """Watch this loop until cancelled. uvicorn's health check cannot: a thread answers it, not the loop."""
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
