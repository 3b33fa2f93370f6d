"""The outside engines that a worker keeps running between pairs, because one may be slow to start."""

import atexit
import threading
from collections import defaultdict
from contextlib import ExitStack

from spadille.bots.bot import Bot
from spadille.bots.engine import EngineError, open_bot


class _Run:
    """One command's engines. A cluster's worker outlives a command, so each command has its own."""

    def __init__(self) -> None:
        self.engines: dict[tuple[int, int, str, float], Bot] = {}
        self.opened = ExitStack()
        self.ended = False


_runs: defaultdict[str, _Run] = defaultdict(_Run)
_lock = threading.Lock()


def engine_for(run: str, side: int, name: str, patience: float) -> Bot:
    """This thread's engine for one side of a contest."""
    with _lock:
        kept, key = _runs[run], (threading.get_ident(), side, name, patience)
        if kept.ended:
            raise EngineError("The contest has ended.")
        if key not in kept.engines:
            kept.engines[key] = kept.opened.enter_context(open_bot(name, patience=patience))
        return kept.engines[key]


def close_run(run: str) -> None:
    """Stop a run's engines, and stop any late pair from starting another."""
    with _lock:
        kept = _runs[run]
        kept.ended = True
        kept.engines.clear()
        kept.opened.close()


@atexit.register
def close_all() -> None:
    for run in list(_runs):
        close_run(run)
