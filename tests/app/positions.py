"""Seeded positions of every phase and deck."""

from itertools import chain, count, cycle, islice, product
from random import Random

from spadille import Match, Rules, get_bot
from spadille.game.cards import Deck

_HOUSE_RULES = (
    {},
    {"min_bid": 4, "ten_for_200": True, "blind": 6, "see_discard": False},
    {"blind": 0, "break_spades": False, "bag_limit": 5, "set_penalty": False},
)
_STANDINGS = {}, {"scores": (40, 190), "bags": (3, 0)}, {"scores": (160, 270), "bags": (4, 2)}


def _hands():
    """The decisions of each. The forms and decks take turns."""
    duels = [
        (Rules.of("duel", deck=deck, **house), start)
        for start, house, deck in product(_STANDINGS, _HOUSE_RULES, Deck)
    ]
    starts = [*duels, *((Rules.of("honeymoon", deck=deck), {}) for deck in Deck)]
    Random(0).shuffle(starts)
    for seed, (rules, start) in zip(count(), cycle(starts)):
        match, views = Match.new(rules, seed=seed, **start).deal(), []
        bots = get_bot("book", seed), get_bot(("book", "novice", "random")[seed % 3], seed)
        while match.legal:
            views.append(view := match.view())
            match = match.apply(bots[view.seat](view))
        yield [view for view in views if len(view.legal) > 1]


def positions(wanted, most):
    """In the order of play. From each hand, at most so many of each phase."""

    def chosen(views):
        by_phase = ([n for n, view in enumerate(views) if view.phase == phase] for phase in most)
        samples = (
            random.sample(one, min(limit, len(one)))
            for one, limit in zip(by_phase, most.values(), strict=True)
        )
        return [views[n] for n in sorted(chain(*samples))]

    random = Random(0)
    return list(islice(chain.from_iterable(map(chosen, _hands())), wanted))
