"""`spadille puzzles`"""

import json
import secrets
from itertools import islice
from typing import Annotated

import typer

from spadille.cli.console import Screen
from spadille.cli.options import JsonOption, RuleOption, RulesOption
from spadille.coach.naming import said
from spadille.coach.puzzles.puzzle import KINDS, Puzzle
from spadille.coach.puzzles.words import question
from spadille.files.house_rules import load_rules
from spadille.game.actions import KEEP
from spadille.game.errors import at
from spadille.game.fields import by_seat, one_of, optional
from spadille.game.view import View
from spadille.game.wording import bid_name, terms

MAX_COUNT = 100_000


def puzzles(
    kind: Annotated[str | None, typer.Option(metavar="|".join(KINDS), help="Default: each in turn.")] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_COUNT, help="How many.")] = 3,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Gives the same puzzles again.")] = None,
    rules: RulesOption = None,
    rule: RuleOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find new puzzles in self-play. The answers come after the last one."""
    with at("--kind"):
        kind = optional(one_of(*KINDS))(kind)
    chosen = load_rules(rules or "duel", rule or ())
    # Imported late, so that other commands start without NumPy.
    from spadille.coach.puzzles import making

    found = islice(making.puzzles(chosen, secrets.randbits(48) if seed is None else seed, kind), count)
    if as_json:
        for puzzle in found:
            print(json.dumps(puzzle.to_json()), flush=True)
        return
    screen, answers = Screen(), []
    screen.say(" · ".join(terms(chosen)))
    for number, puzzle in enumerate(found, 1):
        screen.heading(f"{number}: {puzzle.kind}, rated {puzzle.rating}")
        screen.lines(f"{label:<14}{text}" for label, text in _facts(puzzle.view).items() if text)
        screen.say(question(puzzle.kind, puzzle.view), style="bold")
        answers.append(f"{number}. {_answer(puzzle)}")
    screen.heading("Answers")
    screen.lines(answers)


def _facts(view: View) -> dict[str, str]:
    def both(pair: tuple[object, object]) -> str:
        return "you {}, they {}".format(*by_seat(view.seat, *pair))

    deck, playing, theirs = view.rules.deck, view.phase == "play", view.draws[view.opponent]
    bids = bid_name(view.bids[0], view.blind == 0), bid_name(view.bids[1], view.blind == 1)
    return {
        "Score": both(view.scores),
        "Bags": both(view.bags) if view.rules.bidding else "",
        "Bids": both(bids) if view.bids != (None, None) else "",
        "Tricks": both(view.tricks) if playing else "",
        "Their draw": "" if playing else f"kept {theirs.count(KEEP)} of {len(theirs)}",
        "Your discards": "" if playing else deck.show_all(view.discards),
        f"They hold {view.their_hand_size}": f"of {deck.show_all(view.outstanding)}" if playing else "",
        "Spades": "not broken" if playing and not view.broken else "",
        "Your hand": deck.show_all(view.hand),
        "Lead": (f"they led {said(view.led)}" if view.led else "yours") if playing else "",
    }


def _answer(puzzle: Puzzle) -> str:
    verb = {"sure": "Play ", "bid": "Bid "}.get(puzzle.kind, "")
    moves = verb + " or ".join(map(said, puzzle.answers))
    return f"{moves[0].upper()}{moves[1:]}. {puzzle.reason}"
