"""What the terminal says during a match. Until a hand is over, all of it comes from the player's view."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from spadille.game.actions import KEEP, NIL
from spadille.game.cards import BIG_JOKER, LITTLE_JOKER, SUITS, Card, Deck, show
from spadille.game.errors import printable
from spadille.game.fields import OTHER, Pair
from spadille.game.hand import RACE, may_bid_blind
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import stake
from spadille.game.stock import Cut
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.game.wording import arithmetic, bid_name, count, does

Names = Pair[str]
NAME_WIDTH = 16

TRUMP_MARK = "*"
_JOKER_LABELS = {BIG_JOKER: "BIG-JOKER", LITTLE_JOKER: "little-joker"}


def short_name(name: str) -> str:
    """A player's name, safe to print and narrow enough for a column."""
    name = printable(name[:100]).strip() or "Nameless"
    return name if cell_len(name) <= NAME_WIDTH else set_cell_size(name, NAME_WIDTH - 3) + "..."


def cutting(opening: Cut, seat: int | None, names: Names) -> Iterator[str]:
    for number, (a, b) in enumerate(opening.rounds, 1):
        again = " That is a tie, so cut again." if number < len(opening.rounds) else ""
        yield f"{does(names, 0, 'cut', seat)} {show(a)}, and {does(names, 1, 'cut', seat)} {show(b)}.{again}"


def who_is_first(view: View, names: Names, reader: int | None) -> str:
    name = names[view.first]
    s = "" if view.first == reader else "s"
    # After a blind bid, only one player is left to bid.
    both_bid = view.rules.bidding and view.phase != "blind" and view.blind is None
    return f"{name} draw{s}{f', bid{s}' if both_bid else ''} and lead{s} first."


def position(view: View, names: Names) -> Iterator[Text]:
    """What a player at a real table would see."""
    width = max(map(cell_len, (*names, "Your hand"))) + 2
    deck = view.rules.deck

    def row(title: str, *parts: str | Text) -> Text:
        return Text.assemble("  ", (set_cell_size(title, width), "dim"), *parts)

    for seat in (view.opponent, view.seat):
        yield row(names[seat], " · ".join(_standing(view, seat)))
    if choices := view.draws[view.opponent]:
        marks = " ".join("K" if choice == KEEP else "r" for choice in choices)
        yield row("Their draw", marks, Text(f"  ({choices.count(KEEP)} kept of {len(choices)})", "dim"))
    if view.phase == "play" and view.rules.break_spades:
        yield row("Spades", "broken" if view.broken else "not broken")
    if view.phase == "blind":
        return
    if deck.promoted:
        yield row("Trumps", top_trumps(deck))
    unplayable = set(view.hand).difference(view.legal) if view.phase == "play" else ()
    yield row("Your hand", by_suits(deck, view.hand, unplayable))


def _standing(view: View, seat: int) -> Iterator[str]:
    if view.rules.bidding:
        yield count(view.scores[seat], "point")
        yield count(view.bags[seat], "bag")
    else:
        yield f"{count(view.scores[seat], 'hand')} won"
    if view.bids[seat] is not None:
        yield f"bid {bid_name(view.bids[seat], view.blind == seat)}"
    if view.phase == "play":
        yield f"took {view.tricks[seat]}" + ("" if view.rules.bidding else f" of {RACE}")


def blind_terms(view: View) -> Iterator[str]:
    rules, gap = view.rules, view.scores[view.opponent] - view.scores[view.seat]
    goal = f"at least {count(rules.blind, 'trick')}" if rules.blind else "no trick"
    yield f"You are {gap} behind, so you may bid before you see a card."
    yield f"  {bid_name(rules.blind, blind=True):<11}take {goal}, {blind_stake(rules)}"
    yield f"  {'pass':<11}draw your hand, and then bid as usual"


def blind_stake(rules: Rules) -> str:
    assert rules.blind is not None
    return f"for {stake(rules, rules.blind, blind=True)} points won or lost"


def question(view: View) -> str:
    rules, name = view.rules, partial(label, deck=view.rules.deck)
    if view.phase == "blind":
        return f"Bid {bid_name(rules.blind, blind=True)}, or pass? (b/p)"
    if view.offer:
        return f"Card {len(view.hand) + 1} of {TRICKS} is {name(view.offer)}. Keep or refuse? (k/r)"
    if view.phase == "bid":
        board = f"Board is {rules.min_bid}. " if rules.min_bid > 1 else ""
        return f"{board}Your bid? ({rules.min_bid}-{TRICKS}{' or nil' if NIL in view.legal else ''})"
    trick = f"Trick {sum(view.tricks) + 1}"
    forced = f" (Enter plays {name(view.legal[0])})" if len(view.legal) == 1 else ""
    return f"{trick}: your card on {name(view.led)}?{forced}" if view.led else f"{trick}: your lead?{forced}"


def news(before: View, after: View, names: Names, reader: int | None) -> Iterator[str]:
    """What the player saw happen in one move."""
    name = partial(label, deck=after.rules.deck)
    if before.phase == "blind":
        yield _blind_news(after, names)
    elif before.offer and len(after.hand) > len(before.hand):
        if after.hand[-1] != before.offer:
            yield f"You throw away {name(before.offer)}, and the next card is yours: {name(after.hand[-1])}."
        elif after.rules.see_discard:
            yield f"You keep {name(before.offer)}, and throw away the next card: {name(after.discards[-1])}."
        else:
            yield f"You keep {name(before.offer)}, and throw away the next card unseen."
    elif after.draws[after.opponent] != before.draws[after.opponent]:
        yield f"{does(names, after.opponent, after.draws[after.opponent][-1], reader)} a card."
    elif after.bids != before.bids:
        seat = int(after.bids[1] != before.bids[1])
        yield f"{does(names, seat, 'bid', reader)} {bid_name(after.bids[seat])}."
    elif after.plays != before.plays:
        trick = after.history[-1]
        if trick.reply and trick.winner is not None:
            plays = does(names, OTHER[trick.leader], "play", reader)
            played = f"{plays} {name(trick.reply)} on {name(trick.lead)}."
            yield f"{played} {does(names, trick.winner, 'take', reader)} the trick."
        elif trick.leader == after.opponent:
            yield f"{does(names, trick.leader, 'lead', reader)} {name(trick.lead)}."


def _blind_news(view: View, names: Names) -> str:
    if view.blind is not None:
        bid = bid_name(view.rules.blind, blind=True)
        return f"{does(names, view.blind, 'bid', view.seat)} {bid}, {blind_stake(view.rules)}."
    if may_bid_blind(view.rules, view.scores) == view.seat:
        return "You pass."
    return f"{names[view.opponent]} may bid blind, but passes."


def reckoning(match: Match, seat: int, names: Names) -> Iterator[Text]:
    """The arithmetic of the hand that has just ended."""
    result, before = match.results[-1], match.standing_after(len(match.results) - 1)
    lines = arithmetic(result, 0), arithmetic(result, 1)
    width = max(28, *(len(item) for side in lines for item, _ in side))
    for player in (seat, OTHER[seat]):
        drawn = labels((draw.taken for draw in result.hand.draws(player)), match.rules.deck)
        yield Text.assemble((names[player], "bold"), f" held {drawn or 'no cards'}")
        if match.rules.bidding:
            yield Text(f"  {'Score before':<{width}}{before.scores[player]:>7}", "dim")
        for item, points in lines[player]:
            yield Text(f"  {item:<{width}}{points:>+7}")
        total = f"Score, with {count(match.bags[player], 'bag')}" if match.rules.bidding else "Hands won"
        yield Text(f"  {total:<{width}}{match.scores[player]:>7}", "bold")


def label(card: Card, deck: Deck) -> str:
    """As in "10♦", "BIG-JOKER", or "2♦*" for a deuce that is a top trump.

    Each can be typed as it stands, and needs no color to be told from the others.
    """
    return _JOKER_LABELS.get(card) or show(card) + (TRUMP_MARK if card in deck.promoted else "")


def labels(cards: Iterable[Card], deck: Deck) -> str:
    return " ".join(label(card, deck) for card in deck.sort(cards))


def top_trumps(deck: Deck) -> str:
    return f"{labels(deck.promoted, deck)}, then A♠"


def by_suits(deck: Deck, cards: Iterable[Card], faint: Iterable[Card] = ()) -> Text:
    """Sorted cards, with a gap between suits."""
    held, dimmed = list(cards), set(faint)
    suits = [deck.in_suit(held, suit) for suit in SUITS]
    groups = [[Text(label(card, deck), "dim" if card in dimmed else "") for card in suit] for suit in suits]
    return Text("   ").join(Text(" ").join(group) for group in groups if group) or Text("no cards yet", "dim")
