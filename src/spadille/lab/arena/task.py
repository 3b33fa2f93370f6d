"""The task that any executor can run: find both bots, and play one pair."""

from collections.abc import Mapping
from dataclasses import dataclass

from spadille.bots.bot import Bot
from spadille.bots.engine import is_outside
from spadille.bots.roster import get_bot, warm_up
from spadille.game.errors import SpadilleError
from spadille.lab.arena.engines import engine_for
from spadille.lab.arena.pairs import Contest, PairResult, play_pair
from spadille.lab.arena.python_bots import Source, is_python, load_bot


@dataclass(frozen=True, slots=True)
class RunOptions:
    """Settings that do not affect a contest's results."""

    patience: float
    keep_records: bool
    sources: Mapping[str, Source]
    """By a Python bot's name, its file, for workers that cannot read it themselves."""
    run: str
    """Pairs of the same run share their engines."""


def pair_task(contest: Contest, pair: int, options: RunOptions) -> PairResult:
    def bot(side: int) -> Bot:
        name = contest.bots[side]
        if is_outside(name):
            return engine_for(options.run, side, name, options.patience)
        if is_python(name):
            return load_bot(name, options.sources.get(name))
        warm_up(name)
        return get_bot(name, contest.seed_for(pair, f"bot {side}"))

    bots = bot(0), bot(1)
    try:
        return play_pair(contest, pair, bots, options.keep_records)
    except SpadilleError as error:
        raise type(error)(f"pair {pair + 1}: {error}") from None
