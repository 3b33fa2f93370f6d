"""`spadille solve`"""

import json
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from spadille.cli.console import Screen
from spadille.cli.options import JsonOption
from spadille.files.text import parse_json, reading
from spadille.game.cards import STANDARD_DECK, Deck, show
from spadille.game.errors import MalformedError, at, quote
from spadille.game.notation import parse_card, parse_cards, words
from spadille.game.rules import as_deck
from spadille.solver.problem import Goal, Problem, as_goal

if TYPE_CHECKING:
    from spadille.solver.search import Solution


_OPTION = re.compile(r"--?([A-Za-z][\w-]*(=.*)?)?", re.DOTALL)


class SolveCommand(TyperCommand):
    """Takes "-.AQ.2.-", which is void in spades, for a hand and not for an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [option for option in self.params if isinstance(option, TyperOption)]
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        # A space in front hides the dash from the parser.
        shielded = [
            f" {word}" if word[:1] == "-" and not _OPTION.fullmatch(word) and last not in with_value else word
            for last, word in pairwise(["", *args])
        ]
        return super().parse_args(ctx, shielded)


def solve(
    hands: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MINE THEIRS]", help="The mover's hand, then the opponent's: AQ.2.. K3..4."),
    ] = None,
    led: Annotated[
        str | None, typer.Option(metavar="CARD", help="A card that the opponent has led and no longer holds.")
    ] = None,
    broken: Annotated[
        bool | None,
        typer.Option("--broken/--unbroken", help="Whether a spade may be led freely. By default it may."),
    ] = None,
    goal: Annotated[
        str | None,
        typer.Option(
            "--goal", metavar="GOAL", help="most (the default), fewest, or payoffs by tricks: 5,-1,2"
        ),
    ] = None,
    deck: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(Deck)}. The first is the default.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Option("--file", metavar="FILE", help="One JSON position a line; - is standard input."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the best play with both hands open."""
    if file is None:
        problem = _typed_problem([hand.strip() for hand in hands or []], led, broken, goal, deck)
        _answer(iter([problem]), as_json)
    elif (hands or None, led, broken, goal, deck) == (None,) * 5:
        _answer(_problems_in(file), as_json)
    else:
        raise MalformedError("With --file, each line gives its own hands, led card, broken, goal and deck.")


def _typed_problem(
    hands: list[str], led: str | None, broken: bool | None, goal: str | None, deck: str | None
) -> Problem:
    if len(hands) != 2:
        found = f", not {len(hands)} ({' '.join(map(quote, hands[:8]))})" if hands else ""
        raise MalformedError(
            f"Give two hands{found}, with quotes round one that has spaces, "
            'as in: spadille solve "S AQ H 2" K3..4. Or give --file FILE.'
        )
    with at("The mover's hand"):
        mine = parse_cards(hands[0])
    with at("The opponent's hand"):
        theirs = parse_cards(hands[1])
    with at("--led"):
        card = None if led is None else parse_card(led)
    with at("--goal"):
        aim = "most" if goal is None else _typed_goal(goal)
    with at("--deck"):
        cards = STANDARD_DECK if deck is None else as_deck(deck)
    return Problem(mine, theirs, card, broken is not False, aim, cards)


def _typed_goal(text: str) -> Goal:
    if not any(map(str.isdigit, text)):
        return as_goal(text)
    return as_goal([_number(word) for word in words(text.strip("[] "))])


def _number(word: str) -> float | str:
    for kind in (int, float):
        try:
            return kind(word)
        except ValueError:
            continue
    return word


def _problems_in(file: str) -> Iterator[Problem]:
    with reading(file) as text:
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                with at(f"line {number}"):
                    yield Problem.from_json(parse_json(line))


def _answer(problems: Iterator[Problem], as_json: bool) -> None:
    # A mistake in the input should not wait for the compiler.
    if (first := next(problems, None)) is None:
        return
    from spadille.solver import search, transpositions

    screen, table = Screen(), transpositions.new_table()
    for problem in chain([first], problems):
        answer = search.solve(problem, table)
        if as_json:
            print(json.dumps(answer._asdict()))
        else:
            if problem is not first:
                screen.say()
            screen.lines(_describe(problem, answer))


def _describe(problem: Problem, answer: "Solution") -> Iterator[str]:
    show_all = problem.deck.show_all
    yield f"Mover:     {show_all(problem.mine) or 'no cards'}"
    yield f"Opponent:  {show_all(problem.theirs) or 'no cards'}" + (
        f", having led {show(problem.led)}" if problem.led else ""
    )
    aim = f"{problem.goal.capitalize()} tricks" if isinstance(problem.goal, str) else "Payoff"
    yield f"{aim} with best play: {answer.value}"
    for value in sorted(set(answer.cards.values()), reverse=problem.goal != "fewest"):
        yield f"{value:>9}  {show_all(card for card in answer.cards if answer.cards[card] == value)}"
