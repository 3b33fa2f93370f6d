"""docs/public.md is a promise, so it must match the program."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

import spadille
import spadille.envs
from spadille.cli.main import application

PAGE = (Path(__file__).parents[1] / "docs/public.md").read_text("utf-8")


def rows(heading):
    """What is in backticks, in each cell of the section's table."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    lines = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")][2:]
    return [[re.findall(r"`([^`]+)`", cell) for cell in cells] for cells in lines]


NAMES = {owner: names for [owner], names in rows("Python")}


@pytest.mark.parametrize("owner", NAMES)
def test_every_promised_name_exists(owner):
    assert [name for name in NAMES[owner] if not hasattr(resolve_name(owner), name)] == []


@pytest.mark.parametrize("module", [spadille, spadille.envs])
def test_nothing_is_exported_that_is_not_promised(module):
    assert sorted(module.__all__) == sorted(NAMES[module.__name__])


def test_the_commands_and_options_are_exactly_those_promised():
    def walk(name, command):
        words = {word for option in command.params for word in (*option.opts, *option.secondary_opts)}
        yield name, {word for word in words if word.startswith("--")}
        for child, subcommand in getattr(command, "commands", {}).items():
            yield from walk(f"{name} {child}", subcommand)

    promised = {command: set(options) for [command], options in rows("Commands")}
    offered = dict(walk("spadille", typer.main.get_command(application())))
    # The benchmarks that the page does not name are private, and so are their unnamed options.
    for name in [name for name in offered if name.startswith("spadille bench")]:
        if name in promised:
            offered[name] &= promised[name]
        else:
            del offered[name]
    assert offered == promised
