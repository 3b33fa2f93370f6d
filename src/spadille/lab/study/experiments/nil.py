"""Nil, against the same stock played in the ordinary way."""

from spadille.bots.bot import Bot
from spadille.game.actions import NIL
from spadille.game.fields import OTHER
from spadille.game.rules import Rules
from spadille.game.stock import new_stock
from spadille.lab.study.open_hand import nil_is_safe
from spadille.lab.study.playing import (
    DUEL,
    Notes,
    bidding_nil,
    dealt,
    drawing_for_nil,
    drawn,
    finish,
    looks_like_nil,
    margin,
    usual,
)

# The book plays a nil the same way whatever it is worth, so one hand is scored at both prices.
_PRICES = Rules.of(nil=100), Rules.of(nil=50)


def _against_the_usual(name: str, player: Bot, seed: int) -> Notes:
    tried, plain = (finish(dealt(seed), (bot, usual)) for bot in (player, usual))
    if tried.bids[0] == int(NIL):
        yield f"{name}, made", tried.tricks[0] == 0
    for rules in _PRICES:
        yield f"{name} at {rules.nil}", margin(tried, rules) - margin(plain, rules)


def nil_by_chance(seed: int) -> Notes:
    """After an ordinary draw, on the few hands that look like one."""
    stock, second = new_stock(seed, 1, DUEL.deck), seed % 2
    mine = drawn(stock, second)
    yield "nil is safe", nil_is_safe(mine, drawn(stock, OTHER[second]), on_lead=not second)
    yield "looks like nil", looks_like_nil(mine, DUEL.deck)
    if looks_like_nil(mine, DUEL.deck):
        yield from _against_the_usual("chance nil", bidding_nil, seed)


def nil_by_design(seed: int) -> Notes:
    """Drawing for it from the first turn."""
    return _against_the_usual("planned nil", drawing_for_nil, seed)
