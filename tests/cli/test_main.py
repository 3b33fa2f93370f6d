import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.helpers import SPADILLE, run


def test_the_version_is_printed():
    assert re.fullmatch(r"spadille \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "arguments",
    [
        "play --bot nobody",
        "play --rule target=0",
        "play --rules no.toml",
        "replay no.json",
        "replay .",
        "dance",
    ],
)
def test_bad_input_exits_2_without_a_traceback(arguments):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr
    assert "Traceback" not in done.stderr


def test_importing_every_command_loads_neither_numba_nor_the_web_stack():
    code = "import sys, spadille.cli.main as main; main.application()\n"
    code += "print({'numba', 'starlette', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_for_the_output_is_named(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*SPADILLE, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "The output cannot be written: No space left on device.\n")


def test_a_closed_input_is_an_empty_one():
    done = run("replay", "-", preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (2, "standard input: It is empty.\n")
