"""What a player types: reading a line, the short ways to write a move, and the help that lists them."""

import io
import sys
from collections.abc import Iterator

from spadille.cli.console import Screen
from spadille.cli.terminal.scenes import TRUMP_MARK, blind_stake, top_trumps
from spadille.game.actions import BLIND, KEEP, NIL, PASS, REFUSE, Action, parse_action
from spadille.game.cards import BIG_JOKER, JOKERS, LITTLE_JOKER, Deck, show
from spadille.game.errors import IllegalError, MalformedError, printable
from spadille.game.hand import BLIND_DEFICIT
from spadille.game.rules import Rules
from spadille.game.view import View
from spadille.game.wording import bid_name, listed, scoring

MAX_LINE = 200

_SHORT = {"k": KEEP, "r": REFUSE, "n": NIL}
_SHORT_JOKERS = dict.fromkeys(("b", "big"), BIG_JOKER) | dict.fromkeys(("l", "little", "small"), LITTLE_JOKER)


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._typed = bool(sys.stdin) and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace", newline=None, encoding=None if self._typed else "utf-8")

    def ask(self, question: str) -> str:
        """The next line, or EOFError."""
        self._screen.say(question, " ", style="bold", end="", wrap=False)
        line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip()
        if not self._typed:
            # A pipe has no echo, and the transcript should still read as a conversation.
            self._screen.say(printable(answer[:40]))
        if rest is not line:
            raise MalformedError(f"That line is too long: the limit is {MAX_LINE} characters.")
        return answer

    def confirm(self, question: str) -> bool:
        """A script means what it says; a person may have slipped."""
        return not self._typed or self.ask(f"{question} (y/n)").lower() in ("y", "yes")


def read_move(line: str, view: View) -> Action:
    """Some short forms depend on the moment: "b" is blind, or the big joker."""
    words = " ".join(line.lower().split()).removeprefix("bid ")
    if view.phase == "blind":
        return _blind_choice(words, bid_name(view.rules.blind, blind=True))
    if words == "board" and view.rules.min_bid > 1:
        return str(view.rules.min_bid)
    if view.phase == "play" and view.rules.deck.promoted:
        return _card(words, view)
    return _SHORT.get(words) or parse_action(words)


def _blind_choice(words: str, bid: str) -> Action:
    # "n" is refused, because it may mean "no" or "nil".
    if words in ("b", BLIND, bid):
        return BLIND
    if words in ("p", PASS):
        return PASS
    raise MalformedError(f"The draw has not begun. Type b to bid {bid}, or p to pass.")


def _card(words: str, view: View) -> Action:
    if words == "joker":
        held = [card for card in JOKERS if card in view.hand]
        if len(held) != 1:
            raise IllegalError("Which joker? Type big or little." if held else "You hold no joker.")
        return held[0]
    return (_SHORT | _SHORT_JOKERS).get(words) or parse_action(words)


def help_text(rules: Rules) -> Iterator[str]:
    yield "You draw 13 cards. Keep the card you see, and the next one is thrown away."
    yield "Refuse it, and the next card is yours."
    yield "Then follow suit if you can. The higher card wins, and spades are trumps."
    if rules.deck.promoted:
        yield from _deck(rules.deck)
    yield from scoring(rules)
    if rules.bidding and rules.blind is not None:
        yield f"A player who is {BLIND_DEFICIT} or more behind may bid blind, before the draw."
    yield ""
    for typed, meaning in _commands(rules):
        yield f"  {typed:<11}{meaning}"


def _deck(deck: Deck) -> Iterator[str]:
    yield f"The top trumps are {top_trumps(deck)}."
    deuces = "" if deck.promoted == JOKERS else f" and cards marked {TRUMP_MARK}"
    yield f"Jokers{deuces} count as spades. {listed([*map(show, deck.left_out)])} are out of the deck."


def _commands(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.bidding and rules.blind is not None:
        yield "b, p", f"bid {bid_name(rules.blind, blind=True)}, {blind_stake(rules)}; or pass"
    yield "k, r", "keep or refuse the card"
    if rules.bidding:
        board = f"; board, the lowest bid, is {rules.min_bid}" if rules.min_bid > 1 else ""
        yield f"{rules.min_bid} to 13", f"bid that many tricks{board}"
        if rules.nil:
            yield "nil", "bid to take no tricks"
    yield "qh, 10d", "play a card: rank, then suit (s, h, d, c)"
    if rules.deck.promoted:
        yield "bj, lj", "play the big joker, or the little joker"
    yield "undo", "take back your last move, against a bot"
    yield "finish", "play out a hand whose score is settled"
    yield "score", "show the score sheet"
    if not rules.bidding:
        yield "concede", "give up this hand"
    yield "resign", "give up the match"
    yield "quit", "save the match and leave"
