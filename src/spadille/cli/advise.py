"""`spadille advise`"""

import json
from typing import Annotated, Any

import typer

from spadille.cli.console import Screen
from spadille.cli.options import JsonOption, RuleOption, RulesOption
from spadille.coach.naming import said
from spadille.coach.typed_position import typed_view
from spadille.files.house_rules import load_rules
from spadille.files.text import parse_json, reading
from spadille.game.actions import BIDS, BLIND, show_action
from spadille.game.errors import MalformedError
from spadille.game.view_reader import read_view


def _option(metavar: str, meaning: str) -> Any:
    return typer.Option(metavar=metavar, help=meaning)


def advise(
    view: Annotated[str | None, _option("FILE", "A view in JSON; - is standard input.")] = None,
    hand: Annotated[
        str | None, _option("CARDS", "The cards that you hold now, as in AKQ2.T9..J8765.")
    ] = None,
    offer: Annotated[str | None, _option("CARD", "In the draw, the card on offer.")] = None,
    discards: Annotated[str | None, _option("CARDS", "The cards that you remember throwing away.")] = None,
    their_draw: Annotated[
        str | None, _option("KR...", "Their keeps and refusals, or how many they kept.")
    ] = None,
    bids: Annotated[str | None, _option("MINE,THEIRS", "A number, nil, blind, or ? for none yet.")] = None,
    plays: Annotated[str | None, _option("CARDS", "Every card played so far, in order.")] = None,
    scores: Annotated[str | None, _option("MINE,THEIRS", "Before this hand.")] = None,
    bags: Annotated[str | None, _option("MINE,THEIRS", "Before this hand.")] = None,
    second: Annotated[bool, typer.Option("--second", help="The opponent drew and led first.")] = False,
    rules: RulesOption = None,
    rule: RuleOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the best move in a position, and the worth of each."""
    options = {"hand": hand, "offer": offer, "discards": discards, "their_draw": their_draw, "bids": bids}
    options |= {"plays": plays, "scores": scores, "bags": bags}
    typed = {name: text for name, text in options.items() if text is not None}
    if bool(view) == bool(typed) or (view and (rules or rule or second)):
        raise MalformedError(
            "Give either --view FILE alone, or a position with --hand, --offer and the rest."
        )
    if view:
        with reading(view) as text:
            position = read_view(parse_json(text))
    else:
        position = typed_view(load_rules(rules or "duel", rule or ()), second=second, **typed)

    # Imported late, so that a bad position is refused without waiting for the compiled code.
    from spadille.coach import advice

    answer = advice.advise(position).to_json()
    if as_json:
        print(json.dumps(answer))
        return
    screen = Screen()
    best = answer["action"]
    verb = "play " if position.phase == "play" else "bid " if best in (*BIDS, BLIND) else ""
    screen.say(f"Best: {verb}{said(best)}", style="bold")
    screen.lines([answer["reason"], "", "Your chance of the match:"])
    screen.lines(f"  {show_action(action):>6}  {worth:6.1%}" for action, worth in answer["worth"].items())
    if "tricks" in answer:
        screen.lines(["", "After that bid, your chance of each number of tricks:"])
        screen.lines(
            f"  {n:>6}  {p:6.1%}  {'#' * round(60 * p)}" for n, p in enumerate(answer["tricks"]) if p
        )
