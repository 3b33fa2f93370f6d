"""Playing out a sure line. The opponent has no hand: they play any card that they could still hold."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from spadille.game.cards import SUITS, Card
from spadille.game.lines import Lines
from spadille.game.sure import TOTALS, sure_actions, totals_won_by
from spadille.game.tricks import beats
from spadille.game.view import View


def answered(view: View, card: Card) -> View:
    """The view after the player's card and the defence's, up to the player's next turn or the end."""
    view = view.after(card)
    while not view.legal and not view.over:
        view = view.after(defend(view))
    return view


def played_out(view: View) -> View:
    """The end of the hand, if both sides now play their best."""
    while not view.over:
        view = view.after(_best_card(view) if view.legal else defend(view))
    return view


@lru_cache(maxsize=256)
def defend(view: View) -> Card:
    """A card that stops the player, if there is one. Otherwise, the one that leaves most room to go wrong."""
    cards = _plain_first(view, list(_open_cards(view)))
    if not Lines(view).reach(totals := totals_won_by(view, view.seat)):
        return next(card for card in cards if not Lines(view.after(card)).reach(totals))
    return min(cards, key=lambda card: _ease(view.after(card)))


def _open_cards(view: View) -> Iterator[Card]:
    """What the opponent may play from some hand. Of cards that are equal in play, only the lowest."""
    deck, possible = view.rules.deck, view.outstanding
    for suit in SUITS:
        live = deck.in_suit({*possible, *view.hand, *view.plays[-1:] * bool(view.led)}, suit)
        for theirs, run in groupby(reversed(live), possible.__contains__):
            # Not following suit, or leading an unbroken spade, needs a whole hand from the other cards.
            if theirs and len((then := view.after(card := next(run))).outstanding) >= then.their_hand_size:
                yield card


def _plain_first(view: View, cards: Sequence[Card]) -> list[Card]:
    """In the order that a person would think of them: follow suit, win the trick, and spend little."""
    deck, led = view.rules.deck, view.led

    def oddness(card: Card) -> tuple[bool, bool, tuple[bool, int]]:
        follows = not led or deck.suit_of[card] == deck.suit_of[led]
        return not follows, not (led and beats(card, led, deck)), deck.dearness(card)

    return sorted(cards, key=oddness)


def _ease(view: View) -> float:
    """The share of the player's next cards that are sure. If the opponent leads first, at its lowest."""
    if view.over:
        return 1.0
    if not view.legal:
        return min(_ease(view.after(card)) for card in _open_cards(view))
    return len(sure_actions(view)) / len(view.legal)


def _best_card(view: View) -> Card:
    """A sure card, or else one that is sure to miss the goal by the fewest tricks."""
    lines, goal, cards = Lines(view), totals_won_by(view, view.seat), _plain_first(view, view.legal)
    nearby = ([total for total in TOTALS if any(abs(total - won) <= miss for won in goal)] for miss in TOTALS)
    return next(card for totals in nearby for card in cards if lines.reach(totals, card))
