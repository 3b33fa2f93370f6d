"""Fuzz one parser: `python -m tests.fuzz records CORPUS -max_total_time=600`. Options go to libFuzzer."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spadille"]):
    from tests.fuzz import targets

name, corpus, *options = sys.argv[1:]
target = getattr(targets, name)
Path(corpus).mkdir(parents=True, exist_ok=True)
for number, example in enumerate(targets.examples()[target]):
    Path(corpus, f"example-{number}").write_bytes(example)


@atheris.instrument_func
def attempt(raw):
    targets.survive(target, raw)


atheris.Setup([sys.argv[0], corpus, "-rss_limit_mb=1024", "-timeout=10", *options], attempt)
atheris.Fuzz()
