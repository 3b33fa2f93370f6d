"""The kernels that think without seeing the other hand."""

from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest

from spadille import Rules
from spadille.bots.thinking.kernels.position import legal, own_state
from spadille.bots.thinking.kernels.sampling import sample_draws
from spadille.bots.thinking.kernels.worlds import current_position, facts_of, plays_of
from spadille.bots.thinking.worths import compare
from spadille.solver.masks import mask_of
from tests.support.helpers import random_positions


@pytest.mark.parametrize("rules", ["duel", "honeymoon"])
def test_the_kernels_keep_to_the_rules_of_the_game(rules):
    for seed in range(20):
        for match in random_positions(Rules.of(rules, hand_limit=1, best_of=1), seed):
            if match.phase == "play":
                view, theirs = match.view(0), mask_of(draw.taken for draw in match.hand.draws(1))
                position = current_position(facts_of(view), [theirs, 0, 0], plays_of(view).tolist())
                assert (position.mover.side, legal(position)) == (match.turn, mask_of(match.legal))
                assert own_state(position).taken == view.tricks[0]
                possible = [card for card in view.unseen if card[1] not in view.voids(1)]
                assert own_state(position).unseen == mask_of(possible)


def test_draws_are_sampled_by_their_exact_chances():
    # With twelve keeps there is one forced card and one refusal, so every deal can be listed.
    cards, chance, held, lacked = np.r_[19:29, 32:37], np.linspace(0.95, 0.05, 64), 1 << 19, 1 << 36
    exact = Counter()
    for forced, refused, blind in product(cards.tolist(), repeat=3):
        kept = set(cards.tolist()) - {forced, refused, blind}
        hand = sum(1 << card for card in (*kept, forced))
        if len(kept) == 12 and hand & held and not hand & lacked:
            exact[hand] += prod(chance[card] for card in kept) * (1 - chance[refused])
    out, luck = np.zeros((40_000, 2), np.int64), np.random.default_rng(1).random((40_000, len(cards)))
    total = sample_draws(cards, held, lacked, 12, chance, luck, out)
    drawn = Counter(out[:, 0].tolist())
    assert total == pytest.approx(exact.total())
    assert set(drawn) <= set(exact)
    assert all(drawn[hand] / 40_000 == pytest.approx(exact[hand] / total, abs=0.01) for hand in exact)


def test_no_effort_goes_on_an_action_that_is_clearly_behind():
    luck, tried = np.random.default_rng(1).random((400, 3)) / 2, Counter()

    def trial(actions, part):
        tried.update(dict.fromkeys(actions, part.stop - part.start))
        return np.stack([luck[part, int(action)] + 0.5 * (action != "0") for action in actions], axis=1)

    worths = compare(["0", "1", "2"], 400, trial, stakes=1)
    assert tried["0"] < tried["1"] == tried["2"]
    assert worths["0"].chance == pytest.approx(0.25, abs=3 * worths["0"].noise)


def test_a_long_shot_is_not_dropped_for_a_tidier_loss():
    def trial(actions, part):
        wins = np.arange(400)[part] % 40 == 39
        return np.stack(
            [np.where(wins & (action == "6"), 1, 0.001 - int(action) / 1e4) for action in actions], 1
        )

    worths = compare(["3", "6"], 400, trial, stakes=1)
    assert worths["6"].chance > 0.02 > worths["3"].chance
