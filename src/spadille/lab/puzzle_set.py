"""`python -m spadille.lab.puzzle_set` rebuilds the puzzles that come with the program."""

import gzip
import json
import time
from itertools import islice, product
from math import ceil

import typer

from spadille.coach.puzzles.making import puzzles
from spadille.coach.puzzles.puzzle import RULE_SETS, RULES, STARTING_SET_FILE

SEED = 1
MIX = {"duel": {"sure": 40, "bid": 32, "draw": 12}, "honeymoon": {"sure": 40, "draw": 8}}
HOUSE_SHARE = 0.25
"""Each set of house rules gets this share of those numbers."""


def main(scale: float = 1.0) -> None:
    lines = []
    for name, form in product(RULE_SETS, MIX):
        share = scale * (1 if name == "standard" else HOUSE_SHARE)
        for kind, count in MIX[form].items():
            began = time.process_time()
            found = list(islice(puzzles(RULES[form, name], SEED, kind), ceil(share * count)))
            lines += [json.dumps(puzzle.to_json(), separators=(",", ":")) + "\n" for puzzle in found]
            print(f"{name}, {form}: {len(found)} {kind} in {time.process_time() - began:.0f} s", flush=True)
    # With no date in it, the same puzzles give the same bytes.
    STARTING_SET_FILE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"Wrote {len(lines)} puzzles to {STARTING_SET_FILE}.")


if __name__ == "__main__":
    typer.run(main)
