"""`spadille advise`, `review` and `puzzles`: the coach at the terminal."""

import json
import secrets
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

import typer

from spadille.cli.console import Screen
from spadille.cli.options import JsonOption, RuleOption, RulesOption
from spadille.cli.terminal.scenes import short_name
from spadille.coach.puzzles.puzzle import KINDS, Puzzle
from spadille.coach.puzzles.screen import question
from spadille.coach.reasons.stakes import MUCH_WORSE
from spadille.coach.reasons.wording import loss_in_words
from spadille.coach.review import Decision, account, choices, costliest, judge
from spadille.coach.typed_position import typed_view
from spadille.files.house_rules import load_rules
from spadille.files.records import load_record
from spadille.files.text import parse_json, reading
from spadille.game.actions import BIDS, BLIND, KEEP, show_action
from spadille.game.errors import MalformedError, at
from spadille.game.fields import by_seat, one_of, optional
from spadille.game.match import Match
from spadille.game.view import View
from spadille.game.view_reader import read_view
from spadille.game.wording import bid_name, count, said, terms

MAX_COUNT = 100_000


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
    for action, worth in answer["worth"].items():
        shown = f"{worth:6.1%}" if answer["worth"][best] - worth < MUCH_WORSE else "much worse"
        screen.lines([f"  {show_action(action):>6}  {shown}"])
    if "tricks" in answer:
        screen.lines(["", "After that bid, your chance of each number of tricks:"])
        screen.lines(
            f"  {n:>6}  {p:6.1%}  {'#' * round(60 * p)}" for n, p in enumerate(answer["tricks"]) if p
        )


def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record; - is standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Find what each decision in a record cost."""
    record = load_record(file)
    made = [choice for hand in range(len(record.match.hands)) for choice in choices(record, hand + 1)]
    with Screen(stderr=True).progress() as bar:
        decisions = [judge(*choice) for choice in bar.track(made, description="Reviewing")]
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
        verdict = f"{said(decision.action)} cost {loss_in_words(decision.loss)}"
        screen.say()
        screen.say(f"{place}: {verdict}. Better: {said(decision.best)}.", style="bold")
        screen.say(decision.reason)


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
