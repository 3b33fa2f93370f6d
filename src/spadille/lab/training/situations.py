"""The mix of house rules and scores that self-play is set in."""

from typing import Any

from numpy.random import Generator

from spadille.bots.thinking.equity import Situation
from spadille.game.cards import Deck
from spadille.game.hand import may_bid_blind
from spadille.game.rules import Rules
from spadille.lab.training.stocks import any_decks

_VARIANTS: dict[str, tuple[Any, ...]] = {
    "target": (200, 500),
    "nil": (50, 200),
    "nil_bags": (False,),
    "bag_limit": (0, 5),
    "break_spades": (False,),
    "see_discard": (False,),
    "min_bid": (4,),
    "ten_for_200": (True,),
    "set_penalty": (False,),
}
_VARIANT_SHARE, _BLIND_SHARE, _RACE_SHARE = 0.1, 0.2, 0.06


def any_situation(rng: Generator) -> Situation:
    """Of the first seat. The blind choice is left to chance, so that both of its answers are learned."""
    deck = list(Deck)[any_decks(1, rng)[0]]
    if rng.random() < _RACE_SHARE:
        return Situation(Rules.of("honeymoon", deck=deck), 1, (0, 0), (0, 0))
    keys = {
        key: values[rng.integers(len(values))]
        for key, values in _VARIANTS.items()
        if rng.random() < _VARIANT_SHARE
    }
    blind = (0, 0, 6, 7)[rng.integers(4)] if rng.random() < _BLIND_SHARE else None
    rules = Rules.of(keys, deck=deck, blind=blind)
    leader = int(rules.target * rng.random())
    trailer = leader - int(abs(rng.normal(0, 100))) - (0 if blind is None else 100)
    scores = (leader, trailer) if rng.random() < 0.5 else (trailer, leader)
    first_bags, second_bags = rng.integers(max(1, rules.bag_limit), size=2).tolist()
    behind = may_bid_blind(rules, scores) if rng.random() < 0.7 else None
    return Situation(rules, 1, scores, (first_bags, second_bags), (behind == 0, behind == 1))
