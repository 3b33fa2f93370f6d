"""Where pairs are played: the task that any executor can run, and a pool of local processes."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection

from spadille.bots.bot import Bot
from spadille.bots.engine import is_outside, open_bot
from spadille.bots.roster import get_bot, warm_up
from spadille.game.errors import SpadilleError
from spadille.lab.arena.pairs import Contest, PairResult, play_pair

# An engine may be slow to start, so it serves its thread until the process ends.
_engines: dict[tuple[int, int, str, float], Bot] = {}
_open = ExitStack()
atexit.register(_open.close)


def pair_task(contest: Contest, pair: int, patience: float, keep_records: bool) -> PairResult:
    def bot(side: int) -> Bot:
        name = contest.bots[side]
        if not is_outside(name):
            warm_up(name)
            return get_bot(name, contest.seed_for(pair, f"bot {side}"))
        if (key := (threading.get_ident(), side, name, patience)) not in _engines:
            _engines[key] = _open.enter_context(open_bot(name, patience=patience))
        return _engines[key]

    bots = bot(0), bot(1)
    try:
        return play_pair(contest, pair, bots, keep_records)
    except SpadilleError as error:
        raise type(error)(f"pair {pair + 1}: {error}") from None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    """Processes that stop at once, with their engines, when this ends or its own process dies."""
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    with ProcessPoolExecutor(workers, context, _hold_on, (lifeline,)) as pool, lifeline, our_end:
        # A worker inherits deafness to Ctrl-C, which could otherwise catch it as it starts.
        with _deaf_to_ctrl_c():
            for _ in range(workers):
                pool.submit(int)
        yield pool


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    with ExitStack() as restore:
        # Only the main thread may change a handler.
        with suppress(ValueError):
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _hold_on(lifeline: Connection) -> None:
    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        _open.close()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
