"""A position as somebody at a real table can type it, made into a view. The player is seat 0."""

import re
from dataclasses import replace
from typing import Any

from spadille.game.actions import BIDS, BLIND, KEEP, PASS, REFUSE, Action, parse_action
from spadille.game.errors import IllegalError, MalformedError, at, quote
from spadille.game.fields import Pair
from spadille.game.hand import BLIND_DEFICIT, Phase, may_bid_blind
from spadille.game.match import Match
from spadille.game.notation import parse_card, parse_cards, words
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS, played_by, tricks_of, tricks_won
from spadille.game.view import View
from spadille.game.view_reader import read_view
from spadille.game.wording import count

_USUAL_KEEPS = 0.4


def typed_view(rules: Rules, **typed: Any) -> View:
    """As `typed_position`, for a position in which the player has a move to make."""
    view = typed_position(rules, **typed)
    if view.phase == "draw" and not view.offer:
        if (
            not (view.hand or typed.get("bids", "").strip("?-, "))
            and rules.bidding
            and rules.blind is not None
        ):
            raise IllegalError(f"There is no blind choice unless the --scores are {BLIND_DEFICIT} apart.")
        raise IllegalError(
            f"The hand and the cards played from it make {len(view.hand)}, not 13. In the draw, give the "
            "--offer; in the play, give all of the --plays, and --second if the opponent led first."
        )
    if not (legal := view.open_actions):
        choice = 'their choice as --bids "?,blind" or "?,pass"'
        add = choice if view.phase == "blind" else "their move to --bids or --plays"
        raise IllegalError(f"It is not your turn in that position. Add {add}.")
    return read_view(replace(view, legal=legal).to_json())


def typed_position(
    rules: Rules,
    *,
    hand: str = "",
    offer: str | None = None,
    discards: str = "",
    plays: str = "",
    bids: str = "",
    my_draw: str | None = None,
    their_draw: str | None = None,
    scores: str = "0,0",
    bags: str = "0,0",
    second: bool = False,
    hand_number: int = 1,
) -> View:
    """Each pair has the player first. Raises with the contradiction if no match could give the position.

    It may be the opponent's turn, or the offer may be still to come, so `legal` is left empty.
    """
    cards = {}
    for option, text in {"hand": hand, "discards": discards, "plays": plays}.items():
        with at(f"--{option}"):
            cards[option] = parse_cards(text)
            rules.deck.check(cards[option])
    with at("--offer"):
        offered = None if offer is None else parse_card(offer)
        rules.deck.check(filter(None, [offered]))
    scored = _numbers("--scores", scores)
    with at("--bids"):
        made, blind = _bids(bids, rules, scored)
    if cards["plays"] and rules.bidding and None in made:
        raise IllegalError("Cards have been played, so give both --bids.")
    # Their bid, heard before the player's own, shows who is first.
    first = int(second or (made[0] is None and made[1] is not None and blind is None))
    history = list(tricks_of(cards["plays"], first, rules.deck))
    drawn = len(cards["hand"]) + len(played_by(0, history))
    begun = drawn or offered or cards["plays"] or bids.strip("?-, ")
    choosing = not begun and may_bid_blind(rules, scored) is not None
    if drawn > TRICKS or (history and drawn < TRICKS):
        check = " Give all of the --plays, and say if you were --second." * bool(history)
        raise IllegalError(f"The hand and the cards played from it make {drawn}, not 13.{check}")
    refused = len(cards["discards"]) if not rules.see_discard else round(drawn * (1 - _USUAL_KEEPS))
    with at("your draw"):
        mine = _draw("You", my_draw or str(max(0, drawn - refused)), drawn)
    with at("--their-draw"):
        theirs = _draw("They", their_draw, 0 if choosing else min(TRICKS, drawn + first))
    phase: Phase = "draw" if drawn < TRICKS else "bid" if rules.bidding and None in made else "play"
    view = replace(
        Match.new(rules, first=first, scores=scored, bags=_numbers("--bags", bags)).view(0),
        hand_number=hand_number,
        phase="blind" if choosing else phase,
        blind=blind,
        hand=cards["hand"],
        discards=cards["discards"],
        offer=offered,
        draws=(mine, theirs),
        bids=made,
        plays=cards["plays"],
        tricks=tricks_won(history),
    )
    return read_view(view.to_json())


def _two(text: str) -> Pair[str]:
    if len(found := list(words(text))) != 2:
        raise MalformedError(f"Expected yours and then theirs, as in 6,5, but found {quote(text)}.")
    return found[0], found[1]


def _numbers(option: str, text: str) -> Pair[int]:
    with at(option):
        mine, theirs = _two(text.replace("−", "-"))
        try:
            return int(mine), int(theirs)
        except ValueError:
            raise MalformedError(f"Expected two whole numbers, but found {quote(text)}.") from None


def _bids(text: str, rules: Rules, scores: Pair[int]) -> tuple[Pair[int | None], int | None]:
    """Both bids, and the seat that bid blind. That is "blind", with or without its number."""

    def number(word: str) -> int:
        if (action := parse_action(word)) not in BIDS:
            raise MalformedError(f"{quote(word)} is not a bid.")
        return int(action)

    def read(seat: int, word: str) -> int | None:
        if word in ("-", "?"):
            return None
        if word != PASS and not word.startswith(BLIND):
            return number(word)
        if not rules.bidding or rules.blind is None:
            raise IllegalError("These rules have no blind bid. A Duel’s rules can add one (--rule blind=6).")
        if may_bid_blind(rules, scores) != seat:
            raise IllegalError(f"Only a player {BLIND_DEFICIT} behind in the --scores has the blind choice.")
        if word == PASS:
            return None
        return rules.blind if word == BLIND else number(word.removeprefix(BLIND).lstrip("-_"))

    # "blind 5" is two bids, but in "blind 6,5" the comma parts them.
    both = _two(re.sub(r"blind +(?=\w)", BLIND, text.lower()) if "," in text else text.lower() or "?,?")
    made = read(0, both[0]), read(1, both[1])
    return made, next((seat for seat, word in enumerate(both) if word.startswith(BLIND)), None)


def _draw(who: str, text: str | None, turns: int) -> tuple[Action, ...]:
    """Letters such as "krrk", or just how many they kept."""
    letters = "".join(words((text or str(round(turns * _USUAL_KEEPS))).lower()))
    if letters.isdecimal() and len(letters) < 3 and int(letters) <= turns:
        letters = ("k" * int(letters)).ljust(turns, "r")
    letters = letters.replace(KEEP, "k").replace(REFUSE, "r")
    if len(letters) != turns or set(letters) - {"k", "r"}:
        raise MalformedError(
            f"{who} have drawn {count(turns, 'time')}. "
            f"Give k or r for each, or how many were kept, not {quote(text)}."
        )
    return tuple(KEEP if letter == "k" else REFUSE for letter in letters)
