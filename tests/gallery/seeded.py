"""Runs `spadille` with seeded secrets, and with the time that a file holds, so that screens repeat."""

import os
import runpy
import secrets
import sys
import time
import webbrowser
from functools import cache
from pathlib import Path
from random import Random

from spadille.table import duties


def main():
    clock = Path(sys.argv.pop(1))
    os.environ["SPADILLE_HOME"] = str(clock.parent)
    os.environ["PYTHONWARNINGS"] = "ignore:resource_tracker"  # it speaks up when the server is killed
    webbrowser.open = lambda _: None
    time.time = lambda: float(clock.read_text())
    # A jump of this clock is time that the players spent, and no outage.
    duties.OUTAGE = duties.OUTAGE_IN_DAYS = 1e12

    # With a stream for each kind of secret, one more player does not change the cards.
    stream = cache(Random)
    secrets.token_bytes = lambda size=32: stream(f"bytes {size}").randbytes(size)
    secrets.choice = lambda options: stream(f"choice {len(options)}").choice(options)
    secrets.randbelow = lambda limit: stream(f"below {limit}").randrange(limit)
    secrets.randbits = lambda _: 1  # the bots' seed
    runpy.run_module("spadille", run_name="__main__")


if __name__ == "__main__":
    main()
