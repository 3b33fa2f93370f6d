"""Running a contest on any executor."""

from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from itertools import islice

from spadille.bots.engine import PATIENCE
from spadille.lab.arena.pairs import Contest, PairResult
from spadille.lab.arena.python_bots import Source
from spadille.lab.arena.task import RunOptions, pair_task


def results(
    contest: Contest,
    pairs: range,
    executor: Executor,
    *,
    ahead: int,
    patience: float = PATIENCE,
    keep_records: bool = False,
    sources: Mapping[str, Source] | None = None,
    run: str = "",
) -> Iterator[PairResult]:
    """The result of each pair, with `ahead` of them under way at a time.

    They come in order, so a caller that stops early gets the same results on every run.
    """
    options = RunOptions(patience, keep_records, sources or {}, run)
    tasks = (executor.submit(pair_task, contest, pair, options) for pair in pairs)
    waiting = deque(islice(tasks, ahead))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(tasks, 1))
