"""`python -m spadille.lab.puzzle_set` checks each shipped puzzle again, and replaces those that fail."""

import gzip
import json
import time
from collections import Counter
from itertools import chain, product
from math import ceil

import typer

from spadille.coach.puzzles.making import puzzle_at, puzzles, rated
from spadille.coach.puzzles.puzzle import RULE_SETS, RULES, STARTING_SET_FILE, Puzzle, starting_set
from spadille.game.actions import CHOICES

SEED = 1
MIX = {"duel": {"sure": 40, "bid": 32, "draw": 16}, "honeymoon": {"sure": 40, "draw": 8}}
HOUSE_SHARE = 0.25
"""Each set of house rules gets this share of those numbers."""


def _renewed(form: str, name: str, kind: str, count: int) -> list[Puzzle]:
    """The old positions that still pass, and then new ones. Half the draws are keeps."""
    old = (one for one in starting_set() if (one.kind, one.played_under) == (kind, (form, name)))
    checked = filter(None, (puzzle_at(one.view) for one in old))
    candidates = chain(map(rated, checked), puzzles(RULES[form, name], SEED, kind))
    found: dict[str, Puzzle] = {}
    while len(found) < count:
        puzzle, answers = next(candidates), Counter(one.answers for one in found.values())
        if puzzle.kind == kind and (kind != "draw" or answers[puzzle.answers] < count / len(CHOICES)):
            found.setdefault(puzzle.id, puzzle)
    return list(found.values())


def main(scale: float = 1.0) -> None:
    lines = []
    for name, form in product(RULE_SETS, MIX):
        share = scale * (1 if name == "standard" else HOUSE_SHARE)
        for kind, count in MIX[form].items():
            began = time.process_time()
            found = _renewed(form, name, kind, ceil(share * count))
            lines += [json.dumps(puzzle.to_json(), separators=(",", ":")) + "\n" for puzzle in found]
            print(f"{name}, {form}: {len(found)} {kind} in {time.process_time() - began:.0f} s", flush=True)
    # With no date in it, the same puzzles give the same bytes.
    STARTING_SET_FILE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"Wrote {len(lines)} puzzles to {STARTING_SET_FILE}.")


if __name__ == "__main__":
    typer.run(main)
