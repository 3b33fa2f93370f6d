"""A position as somebody at a real table can type it, made into a view. The player is seat 0."""

from dataclasses import replace

from spadille.game.actions import BIDS, KEEP, REFUSE, Action, parse_action
from spadille.game.errors import IllegalError, MalformedError, at, quote
from spadille.game.fields import Pair
from spadille.game.match import Match
from spadille.game.notation import parse_card, parse_cards, words
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS, played_by, tricks_of, tricks_won
from spadille.game.view import View
from spadille.game.view_reader import legal_in, read_view

_USUAL_KEEPS = 0.4


def typed_view(
    rules: Rules,
    *,
    hand: str = "",
    offer: str | None = None,
    discards: str = "",
    plays: str = "",
    bids: str = "",
    their_draw: str | None = None,
    scores: str = "0,0",
    bags: str = "0,0",
    second: bool = False,
) -> View:
    """Each pair has the player first. Raises with the contradiction if no match could give the position."""
    cards = {}
    for option, text in {"hand": hand, "discards": discards, "plays": plays}.items():
        with at(f"--{option}"):
            cards[option] = parse_cards(text)
    with at("--offer"):
        offered = None if offer is None else parse_card(offer)
    with at("--bids"):
        made = _bids(bids)
    if cards["plays"] and rules.bidding and None in made:
        raise IllegalError("Cards have been played, so give both --bids.")
    # Their bid, heard before the player's own, shows who is first.
    first = int(second or (made[0] is None and made[1] is not None))
    history = list(tricks_of(cards["plays"], first, rules.deck))
    drawn = len(cards["hand"]) + len(played_by(0, history))
    if drawn != TRICKS and not (offered and drawn < TRICKS):
        raise IllegalError(
            f"The hand and the cards played from it make {drawn}, not 13. In the draw, give the --offer; "
            "in the play, give all of the --plays, and --second if the opponent led first."
        )
    with at("--their-draw"):
        theirs = _their_draw(their_draw, min(TRICKS, drawn + first))
    refused = len(cards["discards"]) if not rules.see_discard else round(drawn * (1 - _USUAL_KEEPS))
    view = replace(
        Match.new(
            rules, first=first, scores=_numbers("--scores", scores), bags=_numbers("--bags", bags)
        ).view(0),
        phase="draw" if drawn < TRICKS else "bid" if rules.bidding and None in made else "play",
        hand=cards["hand"],
        discards=cards["discards"],
        offer=offered,
        draws=((*[REFUSE] * refused, *[KEEP] * drawn)[:drawn], theirs),
        bids=made,
        plays=cards["plays"],
        tricks=tricks_won(history),
    )
    view = read_view(view.to_json())
    if not (legal := legal_in(view)):
        raise IllegalError("It is not your turn in that position. Add their move to --bids or --plays.")
    return read_view(replace(view, legal=legal).to_json())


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


def _bids(text: str) -> Pair[int | None]:
    def read(word: str) -> int | None:
        if word in ("-", "?"):
            return None
        if (action := parse_action(word)) not in BIDS:
            raise MalformedError(f"{quote(word)} is not a bid.")
        return int(action)

    mine, theirs = _two(text or "?,?")
    return read(mine), read(theirs)


def _their_draw(text: str | None, turns: int) -> tuple[Action, ...]:
    """Letters such as "krrk", or just how many they kept."""
    letters = "".join(words((text or str(round(turns * _USUAL_KEEPS))).lower()))
    if letters.isdecimal() and len(letters) < 3 and int(letters) <= turns:
        letters = ("k" * int(letters)).ljust(turns, "r")
    letters = letters.replace(KEEP, "k").replace(REFUSE, "r")
    if len(letters) != turns or set(letters) - {"k", "r"}:
        raise MalformedError(
            f"They have drawn {turns} times. Give k or r for each, or how many they kept, not {quote(text)}."
        )
    return tuple(KEEP if letter == "k" else REFUSE for letter in letters)
