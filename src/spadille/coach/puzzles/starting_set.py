"""The puzzles that come with the program. `python -m spadille.lab.puzzle_set` makes them."""

import gzip
import json
from functools import cache
from pathlib import Path

from spadille.coach.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("starting_set.jsonl.gz")


@cache
def starting_set() -> tuple[Puzzle, ...]:
    return tuple(
        Puzzle.from_json(json.loads(line)) for line in gzip.decompress(FILE.read_bytes()).splitlines()
    )
