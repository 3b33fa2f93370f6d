"""`spadille arena` and `engine`: contests between bots, and serving a bot to another program."""

import json
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn

from spadille.bots.engine import PATIENCE, answers, is_outside
from spadille.bots.roster import BOTS, bot_name, get_bot
from spadille.cli.console import Screen, complain
from spadille.cli.options import (
    JsonOption,
    PatienceOption,
    RuleOption,
    RulesOption,
    SchedulerOption,
    WorkersOption,
    check_workers,
)
from spadille.files.house_rules import load_rules
from spadille.files.records import save_record
from spadille.files.text import data_folder
from spadille.game.errors import MalformedError, printable
from spadille.lab.arena.contest import Contest, results
from spadille.lab.arena.outside_bots import close_run, is_python, local_sources, split_name
from spadille.lab.arena.pools import cluster, local_pool
from spadille.lab.arena.totals import Sprt, Totals, load_totals, save_totals, share
from spadille.lab.arena.wording import describe
from spadille.system.processes import cores

_MATCHES, _MATCHES_FOR_SPRT = 200, 20_000
_SECONDS_BETWEEN_SAVES = 2
_PAIRS_AHEAD_A_WORKER = 8
_BOT_HELP = f"{', '.join(BOTS)}, MODULE:FUNCTION for a bot in Python, or cmd:COMMAND for an outside engine."


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=_BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    rules: RulesOption = None,
    rule: RuleOption = None,
    matches: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=10**9, help="Rounded up to even. Default: 200, or 20,000 with --sprt."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes the cards and the bots' randomness.")] = 1,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once a gain for A is shown or ruled out.")
    ] = False,
    gain: Annotated[float, typer.Option(metavar="ELO", help="The gain that --sprt looks for.")] = 20,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the totals here, and go on from any that it has."),
    ] = None,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep every match's record.")] = None,
    patience: PatienceOption = PATIENCE,
    as_json: JsonOption = False,
) -> None:
    """Play a duplicate contest between two bots."""
    if not 0 < gain <= 1_000:
        raise MalformedError(f"--gain: Expected more than 0 and at most 1,000 Elo, but found {gain:g}.")
    if records and records.exists() and not records.is_dir():
        raise MalformedError(f"--records: {printable(str(records))} is not a folder.")
    check_workers(workers, scheduler)
    contest = Contest((_checked_name(a), _checked_name(b)), load_rules(rules or "duel", rule or ()), seed)
    totals = load_totals(resume, contest) if resume and resume.exists() else Totals(contest)
    test = Sprt(gain) if sprt else None
    pairs = range(totals.played, ((matches or (_MATCHES_FOR_SPRT if sprt else _MATCHES)) + 1) // 2)
    if resume:
        save_totals(totals, resume)
    interrupted = finished = False
    try:
        if pairs and not (test and test.verdict(totals.pairs)):
            _play(totals, pairs, test, workers, scheduler, patience, resume, records)
        finished = True
    except KeyboardInterrupt:
        interrupted = True
    finally:
        if not finished and totals.played:
            resume = resume or data_folder() / "contests" / f"{token_hex(4)}.json"
        if resume:
            save_totals(totals, resume)
        if resume and not finished:
            complain(f"To go on, give the same command with --resume {printable(shlex.quote(str(resume)))}")
    report = totals.report(test) | {"interrupted": interrupted}
    print(json.dumps(report)) if as_json else Screen().lines(describe(report))
    if interrupted:
        raise typer.Exit(1)


def _checked_name(name: str) -> str:
    """Only checks the name. It is the workers that import or start a bot."""
    if is_python(name):
        return ":".join(split_name(name))
    try:
        return name if is_outside(name) else bot_name(name)
    except MalformedError as error:
        raise MalformedError(f"{error} Name your own as MODULE:FUNCTION, as in my_bot:choose.") from None


@contextmanager
def _executor(workers: int, scheduler: str | None, run: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many pairs it can play at once."""
    if scheduler is None:
        with local_pool(workers) as pool:
            yield pool, workers
    else:
        with cluster(scheduler, complain, afterwards=partial(close_run, run)) as pool:
            # Some to spare, for workers that join later.
            yield pool, pool.threads + 8


def _play(
    totals: Totals,
    pairs: range,
    test: Sprt | None,
    workers: int | None,
    scheduler: str | None,
    patience: float,
    resume: Path | None,
    records: Path | None,
) -> None:
    run = token_hex(8)
    with (
        _executor(min(workers or cores(), len(pairs)), scheduler, run) as (pool, at_once),
        _progress_bar(totals, pairs.stop) as show,
    ):
        saved = time.monotonic()
        for result in results(
            totals.contest,
            pairs,
            pool,
            ahead=_PAIRS_AHEAD_A_WORKER * at_once,
            patience=patience,
            keep_records=bool(records),
            sources=local_sources(totals.contest.bots) if scheduler else None,
            run=run,
        ):
            for number, record in enumerate(result.records, 2 * totals.played + 1):
                assert records
                save_record(record, records / f"{number:06}.json")
            with _deferring_ctrl_c():
                totals.add(result.counts)
            show()
            if test and test.verdict(totals.pairs):
                return
            if resume and time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                save_totals(totals, resume)
                saved = time.monotonic()


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Ctrl-C waits for the block to end, so that a pair is counted whole or not at all."""
    caught = []
    before = signal.signal(signal.SIGINT, lambda *_: caught.append(True))
    yield
    signal.signal(signal.SIGINT, before)
    if caught:
        raise KeyboardInterrupt


@contextmanager
def _progress_bar(totals: Totals, pairs: int) -> Iterator[Callable[[], None]]:
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    with Screen(stderr=True).progress(*columns) as bar:
        task = bar.add_task("", total=2 * pairs, completed=2 * totals.played)
        yield lambda: bar.update(
            task, completed=2 * totals.played, description=f"A {share(totals.pairs):.1%}"
        )


def engine(
    bot: Annotated[str, typer.Option(metavar="NAME", help=f"{', '.join(BOTS)}.")] = "book",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes the bot's own randomness.")] = None,
) -> None:
    """Serve a bot as an engine.

    Reads one view a line, and answers each with a line such as {"action": "KH"}.
    """
    for answer in answers(get_bot(bot, seed), sys.stdin.buffer):
        print(answer, flush=True)
