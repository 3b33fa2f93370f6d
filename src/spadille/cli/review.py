"""`spadille review`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from rich.progress import track

from spadille.cli.console import Screen
from spadille.cli.options import JsonOption
from spadille.cli.terminal.scenes import short_name
from spadille.coach.naming import said
from spadille.coach.review import Decision, account, choices, costliest, judge
from spadille.files.records import load_record
from spadille.game.match import Match
from spadille.game.wording import count


def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record; - is standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Find what each decision in a record cost."""
    record, console = load_record(file), Screen(stderr=True).console
    made = [choice for hand in range(len(record.match.hands)) for choice in choices(record, hand + 1)]
    shown = track(made, "Reviewing", console=console, transient=True, disable=not console.is_terminal)
    decisions = [judge(*choice) for choice in shown]
    if as_json:
        print(json.dumps({"decisions": [asdict(decision) for decision in decisions]}))
        return
    screen = Screen()
    for seat in (0, 1):
        screen.heading(short_name(record.players[seat]))
        _print_seat(screen, record.match, decisions, seat)


def _percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    return f"{min(0.99, max(0.01, chance)) if 0 < chance < 1 else chance:.0%}"


def _print_seat(screen: Screen, match: Match, decisions: list[Decision], seat: int) -> None:
    if not (total := account(match, decisions, seat)):
        screen.say("No decisions yet.")
        return
    mine = [decision for decision in decisions if decision.seat == seat]
    mistakes = sum(decision.mistake for decision in mine)
    screen.say(f"{count(len(mine), 'decision')}, {count(mistakes, 'mistake')}.")
    screen.say(
        f"Chance of the match: {_percent(total.start)} at the start, {-total.lost:+.0%} by these decisions, "
        f"{total.given:+.0%} by the opponent's, {round(100 * total.luck):+}% by luck, "
        f"{_percent(total.end)} at the end."
    )
    for decision in costliest(decisions, seat):
        place = f"Hand {decision.hand}, move {decision.move}, {decision.situation}"
        verdict = f"{said(decision.action)} cost {decision.loss:.1%}"
        screen.say()
        screen.say(f"{place}: {verdict}. Better: {said(decision.best)}.", style="bold")
        screen.say(decision.reason)
