import re
import subprocess
import sys

import pytest

from tests.helpers import run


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


@pytest.mark.parametrize("module", ["spadille", "spadille.cli.main"])
def test_importing_loads_neither_numba_nor_the_web_stack(module):
    code = f"import sys, {module}; print({{'numba', 'fastapi', 'sqlalchemy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
