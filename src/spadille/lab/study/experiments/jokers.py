"""The draw, the honours and the count again, with the decks that have fewest and most extra trumps."""

from spadille.game.cards import Deck
from spadille.game.rules import Rules
from spadille.lab.study.experiments.counting import bid_under, count_halves
from spadille.lab.study.experiments.draws import offers
from spadille.lab.study.experiments.hands import honours_in
from spadille.lab.study.playing import Notes, cards_drawn, dealt, finish, grabbing

DECKS = Deck.JOKERS, Deck.JOKER_DEUCE_DEUCE


def joker_offers(seed: int) -> Notes:
    for deck in DECKS:
        yield from offers(seed, deck)


def joker_hands(seed: int) -> Notes:
    for deck in DECKS:
        hand = finish(dealt(seed, Rules.of(deck=deck)), (grabbing, grabbing))
        yield from ((f"{deck}: {name}", won) for name, won in honours_in(hand))
        for seat, tricks in enumerate(hand.tricks):
            count = count_halves(cards_drawn(hand, seat), hand.discards[seat], deck)
            yield f"{deck}: count less tricks", count - tricks
            yield f"{deck}: bid is there", tricks >= bid_under(count)
            yield f"{deck}: lower bid is there", tricks >= bid_under(count - 0.5)
