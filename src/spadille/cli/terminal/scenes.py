"""What the terminal says during a match. Until a hand is over, all of it comes from the player's view."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from spadille.game.actions import KEEP, NIL
from spadille.game.cards import SUITS, Card, Deck, show
from spadille.game.errors import printable
from spadille.game.fields import Pair
from spadille.game.hand import RACE
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.stock import Cut
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.game.wording import arithmetic, bid_name, count, does

Names = Pair[str]
NAME_WIDTH = 16


def short_name(name: str) -> str:
    """A player's name, safe to print and narrow enough for a column."""
    name = printable(name[:100]).strip() or "Nameless"
    return name if cell_len(name) <= NAME_WIDTH else set_cell_size(name, NAME_WIDTH - 3) + "..."


def by_suits(deck: Deck, cards: Iterable[Card], faint: Iterable[Card] = ()) -> Text:
    """Sorted cards, with a gap between suits."""
    held, dimmed = list(cards), set(faint)
    suits = [deck.in_suit(held, suit) for suit in SUITS]
    groups = [[Text(show(card), "dim" if card in dimmed else "") for card in suit] for suit in suits]
    return Text("   ").join(Text(" ").join(group) for group in groups if group) or Text("no cards yet", "dim")


def cutting(opening: Cut, seat: int, names: Names) -> Iterator[str]:
    for number, (a, b) in enumerate(opening.rounds, 1):
        again = " Equal ranks cut again." if number < len(opening.rounds) else ""
        yield f"{does(names, 0, 'cut', seat)} {show(a)}, and {does(names, 1, 'cut', seat)} {show(b)}.{again}"


def who_is_first(view: View, names: Names) -> str:
    name = names[view.first]
    s = "" if view.first == view.seat else "s"
    return f"{name} draw{s}{f', bid{s}' if view.rules.bidding else ''} and lead{s} first."


def position(view: View, names: Names) -> Iterator[Text]:
    """What a player at a real table would see."""
    width = max(map(cell_len, (*names, "Your hand"))) + 2

    def row(label: str, *parts: str | Text) -> Text:
        return Text.assemble("  ", (set_cell_size(label, width), "dim"), *parts)

    for seat in (view.opponent, view.seat):
        yield row(names[seat], " · ".join(_standing(view, seat)))
    if choices := view.draws[view.opponent]:
        marks = " ".join("K" if choice == KEEP else "r" for choice in choices)
        yield row("Their draw", marks, Text(f"  ({choices.count(KEEP)} kept of {len(choices)})", "dim"))
    if view.phase == "play" and view.rules.break_spades:
        yield row("Spades", "broken" if view.broken else "not broken")
    unplayable = set(view.hand).difference(view.legal) if view.phase == "play" else ()
    yield row("Your hand", by_suits(view.rules.deck, view.hand, unplayable))


def _standing(view: View, seat: int) -> Iterator[str]:
    if view.rules.bidding:
        yield count(view.scores[seat], "point")
        yield count(view.bags[seat], "bag")
    else:
        yield f"{count(view.scores[seat], 'hand')} won"
    if view.bids[seat] is not None:
        yield f"bid {bid_name(view.bids[seat])}"
    if view.phase == "play":
        yield f"took {view.tricks[seat]}" + ("" if view.rules.bidding else f" of {RACE}")


def question(view: View) -> str:
    if view.offer:
        return (
            f"Draw {len(view.hand) + 1} of {TRICKS}: the offer is {show(view.offer)}. Keep or refuse? (k/r)"
        )
    if view.phase == "bid":
        numbers = [bid for bid in view.legal if bid != NIL]
        return f"Your bid? ({numbers[0]}-{numbers[-1]}{' or nil' if NIL in view.legal else ''})"
    trick = f"Trick {sum(view.tricks) + 1}"
    forced = f" (Enter plays {show(view.legal[0])})" if len(view.legal) == 1 else ""
    return f"{trick}: your card on {show(view.led)}?{forced}" if view.led else f"{trick}: your lead?{forced}"


def news(before: View, after: View, names: Names) -> Iterator[str]:
    """What the player saw happen in one move."""
    if before.offer and len(after.hand) > len(before.hand):
        if after.hand[-1] != before.offer:
            yield f"You throw away {show(before.offer)}, and the next card is yours: {show(after.hand[-1])}."
        elif after.rules.see_discard:
            yield f"You keep {show(before.offer)}, and throw away the next card: {show(after.discards[-1])}."
        else:
            yield f"You keep {show(before.offer)}, and throw away the next card unseen."
    elif after.draws[after.opponent] != before.draws[after.opponent]:
        yield f"{does(names, after.opponent, after.draws[after.opponent][-1], after.seat)} the offer."
    elif after.bids != before.bids:
        seat = int(after.bids[1] != before.bids[1])
        yield f"{does(names, seat, 'bid', after.seat)} {bid_name(after.bids[seat])}."
    elif after.plays != before.plays:
        trick = after.history[-1]
        if trick.reply and trick.winner is not None:
            plays = does(names, 1 - trick.leader, "play", after.seat)
            played = f"{plays} {show(trick.reply)} on {show(trick.lead)}."
            yield f"{played} {does(names, trick.winner, 'take', after.seat)} the trick."
        elif trick.leader == after.opponent:
            yield f"{does(names, trick.leader, 'lead', after.seat)} {show(trick.lead)}."


def reckoning(match: Match, seat: int, names: Names) -> Iterator[Text]:
    """The arithmetic of the hand that has just ended."""
    result, before = match.results[-1], match.standing_after(len(match.results) - 1)
    for player in (seat, 1 - seat):
        drawn = match.rules.deck.show_all(draw.taken for draw in result.hand.draws(player))
        yield Text.assemble((names[player], "bold"), f" held {drawn or 'no cards'}")
        if match.rules.bidding:
            yield Text(f"  {'Score before':<28}{before.scores[player]:>7}", "dim")
        for label, points in arithmetic(result, player):
            yield Text(f"  {label:<28}{points:>+7}")
        total = f"Score, with {count(match.bags[player], 'bag')}" if match.rules.bidding else "Hands won"
        yield Text(f"  {total:<28}{match.scores[player]:>7}", "bold")


def help_text(rules: Rules) -> Iterator[str]:
    yield "You build a hand in 13 turns. Keep the offer, and the next card is thrown away."
    yield "Refuse it, and the next card is yours."
    yield "Then follow suit if you can. The higher card wins, and spades are trumps."
    if rules.bidding:
        yield "A bid that you make scores 10 a trick, and one that you miss loses as much."
        yield "Each extra trick is 1 point and a bag."
        if rules.bags_hurt:
            yield f"Every {count(rules.bag_limit, 'bag')}, you lose {rules.bag_penalty}."
    else:
        yield f"The first to {RACE} tricks wins the hand."
    yield ""
    yield "  k, r       keep or refuse the offer"
    if rules.bidding:
        yield "  1 to 13    bid that many tricks"
        if rules.nil:
            yield f"  nil        bid to take no trick, for {rules.nil} points won or lost"
    yield "  qh, 10d    play a card: rank, then suit (s, h, d, c)"
    yield "  score      show the score sheet"
    if not rules.bidding:
        yield "  concede    give away this hand"
    yield "  resign     give away the match"
    yield "  quit       leave; the match is saved"
