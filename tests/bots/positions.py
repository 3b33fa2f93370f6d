"""Positions for the thinking bots. Seat 0 is first unless a test says otherwise."""

from random import Random

from spadille import Match, Rules
from spadille.game.cards import STANDARD_DECK
from spadille.game.notation import parse_cards
from tests.support.helpers import after


def dealt(hands, discards, rules="duel", keeps=(6, 6), first=0, **start):
    """A match just after the draw. Each seat kept its first few cards, and had the rest forced on it."""
    stock, choices = [], []
    for turn in range(13):
        for seat in (first, 1 - first):
            pair, kept = [hands[seat][turn], discards[seat][turn]], turn < keeps[seat]
            stock += pair if kept else pair[::-1]
            choices.append("keep" if kept else "refuse")
    return after(Match.new(rules, first=first, **start).deal(stock), " ".join(choices))


def holding(mine, theirs="", thrown="", seed=0, **options):
    """Seat 0 has drawn this hand. Whatever is not given is dealt at random."""
    mine, theirs, thrown = (list(parse_cards(cards)) for cards in (mine, theirs, thrown))
    rest = [card for card in STANDARD_DECK.cards if card not in mine + theirs + thrown]
    Random(seed).shuffle(rest)
    for cards in (theirs, thrown):
        cards += [rest.pop() for _ in range(13 - len(cards))]
    return dealt((mine, theirs), (thrown, rest), **options)


def ending(mine, theirs, *, bids, taken, led="", rules="duel", **start):
    """The last tricks, in which seat 0 can place every card but a small diamond. The opponent leads `led`.

    The clubs are dead: seat 0 led the only live one to the first trick, and the opponent showed out.
    """
    hands = [list(parse_cards(mine)), list(parse_cards(theirs))]
    spare = [
        card for card in STANDARD_DECK.cards if card[1] != "C" and card not in [*hands[0], *hands[1], "2D"]
    ]
    earlier = 13 - len(hands[0])
    winners = sorted([0] * taken + [1] * (earlier - taken), reverse=not led)
    shown = STANDARD_DECK.in_suit(spare, "S" if winners[0] else "D")[-1]
    spare.remove(shown)
    tricks = [("2C", shown)]
    for winner in winners[1:]:
        high, low = max((STANDARD_DECK.in_suit(spare, suit) for suit in "SHD"), key=len)[:2]
        spare = [card for card in spare if card not in (high, low)]
        tricks.append((low, high) if winner else (high, low))
    drawn = [hands[seat] + [trick[seat] for trick in tricks] for seat in (0, 1)]
    match = dealt(
        drawn,
        (spare, ["2D", *STANDARD_DECK.in_suit(STANDARD_DECK.cards, "C")[:12]]),
        Rules.of(rules, break_spades=False),
        **start,
    )
    match = after(match, bids)
    for trick in tricks:
        match = match.apply(trick[match.turn]).apply(trick[1 - match.turn])
    return after(match, led)
