"""Running a contest on any executor."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice

from spadille.bots.engine import PATIENCE
from spadille.game.errors import SpadilleError
from spadille.lab.arena.pairs import Contest, PairResult
from spadille.lab.arena.workers import pair_task


def results(
    contest: Contest,
    pairs: range,
    executor: Executor,
    *,
    ahead: int,
    patience: float = PATIENCE,
    keep_records: bool = False,
) -> Iterator[PairResult]:
    """The result of each pair, with `ahead` of them under way at a time.

    They come in order, so wherever the caller stops, what it has does not depend on who finished first.
    """
    tasks = (executor.submit(pair_task, contest, pair, patience, keep_records) for pair in pairs)
    try:
        waiting: deque[Future[PairResult]] = deque(islice(tasks, ahead))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(tasks, 1))
    except BrokenExecutor:
        raise SpadilleError("A worker process was killed, perhaps for want of memory.") from None
