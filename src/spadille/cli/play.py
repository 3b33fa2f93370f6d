"""`spadille play` and `replay`: a match at the terminal, and its score sheet."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer

from spadille.bots.engine import PATIENCE, is_outside, open_bot
from spadille.bots.roster import BOTS, bot_name
from spadille.cli.console import Screen, complain
from spadille.cli.options import BOT_HELP, JsonOption, PatienceOption, RuleOption, RulesOption
from spadille.cli.terminal.score_sheet import print_score_sheet
from spadille.cli.terminal.terminal_match import AgainstBot, TerminalMatch
from spadille.cli.terminal.two_people import TwoPeople, is_for_two
from spadille.files.house_rules import load_rules
from spadille.files.records import load_record
from spadille.files.text import data_folder
from spadille.game.errors import IllegalError, MalformedError, SpadilleError, printable, quote
from spadille.game.fields import OTHER, by_seat
from spadille.game.match import Match
from spadille.game.record import TERMINAL_PLAYER, Record
from spadille.game.stock import Cut, cut
from spadille.system.installation import command_line
from spadille.table.unhurried import two_names

DEFAULT_BOT = "book"


def play(
    bot: Annotated[str | None, typer.Option(metavar="NAME", help=f"{BOT_HELP} Default: book.")] = None,
    players: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="NAME NAME", help="Two people take turns at this terminal."),
    ] = None,
    rules: RulesOption = None,
    rule: RuleOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Deal the same cards every time.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to keep the record.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved match.")] = None,
    patience: PatienceOption = PATIENCE,
) -> None:
    """Play a match in the terminal, against a bot or a friend beside you."""
    if resume:
        record, opening = load_record(resume), None
        _check_unchanged(record.match, rules, rule, seed)
    else:
        opening = cut(seed)
        match = Match.new(load_rules(rules or "duel", rule or ()), seed=seed, first=opening.winner)
        record = Record(match, (TERMINAL_PLAYER, DEFAULT_BOT), (None, DEFAULT_BOT))
    if players or is_for_two(record):
        if bot or (resume and not is_for_two(record)):
            raise MalformedError(
                "A match is for two people, with --players, or against a bot. It cannot be both."
            )
        record = replace(record, players=two_names(*players or record.players), bots=(None, None))
        path = _place_to_save(save, resume)
        _run(TwoPeople(Screen(), record, path), opening, ["play", "--resume", str(path)])
        return
    seat = 1 if record.bots[0] and not record.bots[1] else 0
    opponent = bot or _recorded_bot(record, OTHER[seat])
    name = "engine" if is_outside(opponent) else bot_name(opponent)
    if record.bots != by_seat(seat, None, name):
        record = replace(
            record, players=by_seat(seat, record.players[seat], name), bots=by_seat(seat, None, name)
        )
    path = _place_to_save(save, resume)
    again = ["play", "--resume", str(path), *(["--bot", opponent] if is_outside(opponent) else [])]
    with open_bot(opponent, record.match.seed, patience) as choose:
        _run(AgainstBot(Screen(), record, seat, choose, path), opening, again)


def _run(terminal: TerminalMatch, opening: Cut | None, again: list[str]) -> None:
    try:
        with _hang_ups_as_ctrl_c():
            terminal.play(opening)
    except (KeyboardInterrupt, EOFError):
        terminal.screen.say()
    finally:
        terminal.say_goodbye(command_line(*again))


def _check_unchanged(match: Match, rules: str | None, changes: list[str] | None, seed: int | None) -> None:
    if (rules or changes) and load_rules(rules or "duel", changes or ()) != match.rules:
        raise MalformedError("A resumed match keeps its own rules. Leave out --rules and --rule.")
    if seed not in (None, match.seed):
        raise MalformedError("A resumed match keeps its own seed. Leave out --seed.")


def _recorded_bot(record: Record, seat: int) -> str:
    name = (record.bots[seat] or DEFAULT_BOT).lower()
    if name not in BOTS:
        raise MalformedError(
            f"The opponent in this record, {quote(name)}, is not a built-in bot, and a record never starts "
            "a program. Name the opponent with --bot."
        )
    return name


def _place_to_save(save: Path | None, resume: Path | None) -> Path:
    if not save:
        return resume or data_folder() / "matches" / f"{datetime.now():%Y-%m-%d-%H%M}-{token_hex(2)}.json"
    if save.is_file() and save.stat().st_size and not (resume and save.samefile(resume)):
        raise IllegalError(
            f"{printable(str(save))} already exists. Go on with it by --resume, or save under another name."
        )
    return save


@contextmanager
def _hang_ups_as_ctrl_c() -> Iterator[None]:
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Records; - is standard input.")],
    as_json: JsonOption = False,
    moves: Annotated[bool, typer.Option("--moves", help="List each hand move by move.")] = False,
) -> None:
    """Check records and print their score sheets."""
    screen, damaged = Screen(), False
    for file in files:
        try:
            record = load_record(file)
        except SpadilleError as error:
            complain(error)
            damaged = True
            if as_json and len(files) > 1:
                # Keeps the lines in step with the files.
                print(json.dumps({"error": str(error)}))
            continue
        if as_json:
            print(json.dumps(record.sheet()))
        else:
            if len(files) > 1:
                screen.heading(printable(file))
            print_score_sheet(screen, record, moves=moves)
    if damaged:
        raise typer.Exit(2)
