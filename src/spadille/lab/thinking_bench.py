"""Whether the chance of the match agrees with itself from move to move, and with who then wins."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from spadille.bots import book
from spadille.bots.bot import Bot
from spadille.bots.roster import get_bot
from spadille.bots.thinking.equity import chances_by_tricks
from spadille.bots.thinking.weights import shipped_weights
from spadille.coach.advice import advise
from spadille.coach.review import choices
from spadille.game.actions import KEEP, REFUSE
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.lab.ploys import draws_for_nil

STANDINGS = {
    "level": ((0, 0), (0, 0)),
    "240 to 250": ((240, 250), (0, 0)),
    "240 to 250, bags 2 and 8": ((240, 250), (2, 8)),
}
_DRAWS: tuple[Bot, ...] = get_bot("book", 0), draws_for_nil, get_bot("random", 0)
_RULES = Rules.of("duel"), Rules.of(deck="joker-deuce-deuce", min_bid=4, ten_for_200=True, see_discard=False)
_WAYS = tuple(product(_RULES, _DRAWS))
_FIRST = 0.2
"""So many more of the offers are a hand's first, to measure the jump."""
_KEEPS = 0.4
"""How often an offer is kept."""


class Steps(NamedTuple):
    """How far the coach's chance moves from an offer to the seat's next decision."""

    last_keep: float
    """From the last keep to the best bid: its mean over the opponent's last choice, with no discard seen."""
    if_refused: float
    """The same if they refuse, as a typed position supposes."""
    with_news: float
    """The same, once the discard and the opponent's last choice are seen. They are worth something."""
    earlier: float
    """From one earlier offer to the next. That holds the luck of two cards, which is none on average."""


def steps(standing: str, seed: int) -> Steps:
    """In one hand. The seeds take turns: drawing by the book, for nil or at random, by two sets of rules."""
    (rules, draw), (scores, bags) = _WAYS[seed % len(_WAYS)], STANDINGS[standing]
    match, offers = Match.new(rules, seed=seed, first=0, scores=scores, bags=bags).deal(), []
    while match.phase == "draw":
        offers.append(view := match.view(0))
        match = match.apply(KEEP if len(offers) == TRICKS else draw(view))
        match = match.apply(book.choose(match.view(1), 0))
    last, bid = offers[-1], match.view(0)
    kept, refused = (
        _best(replace(bid, discards=last.discards, draws=(bid.draws[0], (*last.draws[1], choice))))
        for choice in (KEEP, REFUSE)
    )
    turn, keep = Random(seed).randrange(TRICKS - 1), advise(last).worths[KEEP].chance
    made = advise(offers[turn]).worths[last.draws[0][turn]].chance
    expected = _KEEPS * kept + (1 - _KEEPS) * refused
    return Steps(expected - keep, refused - keep, _best(bid) - keep, _best(offers[turn + 1]) - made)


def _best(view: View) -> float:
    advice = advise(view)
    return advice.worths[advice.action].chance


class Forecast(NamedTuple):
    phase: str
    chance: float
    won: bool
    after_hand: float
    """The chance that was given when a hand next ended. It has far less luck in it than the match has."""
    jump: float | None = None
    """For a hand's first offer, how far the chance is from what the last hand's result was to be worth."""


def forecasts(record: Record, share: float, dice: Random) -> Iterator[Forecast]:
    """For both seats: the chance after each hand, and in a share of the hands, at three of their moves."""
    hands = [[match for _, match, _ in choices(record, n + 1)] for n in range(len(record.match.results))]
    for seat in (0, 1):
        promised: float | None = None
        won = record.match.winner == seat
        for result, both in zip(record.match.results, hands, strict=True):
            if not (moves := [match for match in both if match.turn == seat]):
                continue
            by_tricks = chances_by_tricks(moves[-1].view(), result.hand.bids, shipped_weights())
            after = float(by_tricks[result.hand.tricks[seat]])
            if promised is not None:
                yield Forecast("between hands", promised, won, after)
            for phase in ("draw", "bid", "play") if dice.random() < share else ():
                if these := [match for match in moves if match.phase == phase]:
                    view = (
                        these[0] if phase == "draw" and dice.random() < _FIRST else dice.choice(these)
                    ).view()
                    chance = _best(view)
                    jump = (
                        chance - promised if view.offer and not view.hand and promised is not None else None
                    )
                    yield Forecast(phase, chance, won, after, jump)
            promised = after
