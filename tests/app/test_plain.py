"""`strong` without NumPy or Numba, as a browser runs it."""

import json
import subprocess
import sys

from spadille import Match, Rules, get_bot

PLAIN = """
import json, sys
from spadille.app.plain import stand_in
stand_in()
from spadille import get_bot, read_view
print(json.dumps([get_bot("strong", 0)(read_view(view)) for view in json.load(sys.stdin)]))
assert "numba" not in sys.modules and "numpy._core" not in sys.modules
"""
WORKS = Rules.of(deck="joker-deuce-deuce", min_bid=4, ten_for_200=True, blind=6, see_discard=False)


def decisions(rules, seed, **start):
    match, views = Match.new(rules, seed=seed, **start).deal(), []
    while match.legal:
        views.append(match.view())
        match = match.apply(get_bot("strong" if seed % 2 else "random", seed)(views[-1]))
    return [view for view in views if len(view.legal) > 1]


def test_it_makes_the_moves_that_it_makes_on_a_server():
    views = [
        *decisions("duel", 1),
        *decisions("duel", 2, scores=(250, 280), bags=(9, 3)),
        *decisions("honeymoon", 3),
        *decisions(WORKS, 5, scores=(0, 200)),
    ]
    sent = json.dumps([view.to_json() for view in views])
    done = subprocess.run(
        [sys.executable, "-c", PLAIN], input=sent, capture_output=True, text=True, check=False
    )
    assert done.stderr == ""
    assert json.loads(done.stdout) == [get_bot("strong", 0)(view) for view in views]
