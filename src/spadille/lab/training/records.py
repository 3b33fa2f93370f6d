"""What the players of self-play were seen to do, which becomes `expert`'s belief about an opponent."""

import numpy as np

from spadille.bots.thinking.inputs import KEEPS_SHAPE, MEETINGS_SHAPE
from spadille.bots.thinking.kinds import COUNTS, PAR
from spadille.lab.training.stocks import HABITS, Flags, Stocks
from spadille.system.arrays import Floats, Masks

_FADING = 0.6
_IMAGINED = 20
"""So many offers to a careless player are added to what was seen, so that no chance is zero."""


class Records:
    def __init__(self) -> None:
        self.offered, self.kept, self.met = (
            np.zeros(KEEPS_SHAPE),
            np.zeros(KEEPS_SHAPE),
            np.zeros(MEETINGS_SHAPE),
        )

    def note_keeps(self, decks: Masks, stocks: Stocks, kept: Flags, players: Flags, plan: int) -> None:
        """`players` picks, by deal and seat, those who drew by this plan."""
        cells = decks[players.nonzero()[0], None], stocks.offers[players]
        np.add.at(self.offered[:, plan], cells, 1)
        np.add.at(self.kept[:, plan], cells, kept[players])

    def note_meetings(self, kinds: Masks, blind_nils: Flags) -> None:
        for seats in (slice(None), slice(None, None, -1)):
            pairs, (mine, theirs) = kinds[:, seats], blind_nils[:, seats].T
            np.add.at(self.met, (mine.astype(int), *pairs.T), ~theirs)

    def fade(self) -> None:
        """Earlier players count for less."""
        for counts in (self.offered, self.kept, self.met):
            counts *= _FADING

    def keep_chances(self) -> Floats:
        return np.asarray((self.kept + _IMAGINED * HABITS) / (self.offered + _IMAGINED)).clip(0.02, 0.99)

    def meetings(self) -> Floats:
        # Even the rarest kind is given a few opponents, whose counts make up the rest of the tricks.
        met = self.met + 0.3 * np.exp(-0.5 * ((COUNTS[:, None] + COUNTS - 2 * PAR) / 1.5) ** 2)
        return np.asarray(met / met.sum(axis=(1, 2), keepdims=True))

    def saved(self) -> list[np.ndarray]:
        return [self.offered, self.kept, self.met]

    def restore(self, saved: list[np.ndarray]) -> None:
        self.offered, self.kept, self.met = saved
