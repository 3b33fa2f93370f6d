import os
import subprocess
import sys

import pytest

# Two modules are added to the package: a kernel, and a helper that it takes from the other.
PROGRAM = """
import sys, spadille.system
spadille.system.__path__.append(sys.argv[1])
from spadille.system.outer import answer
print(answer(), sum(answer.stats.cache_hits.values()))
"""
OUTER = """
from spadille.system.compiled import kernel
from spadille.system.inner import number
@kernel("int64()")
def answer(): return number()
"""
INNER = """
from spadille.system.compiled import helper
@helper
def number(): return {}
"""


def python(program, *arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "-c", program, *arguments]
    return subprocess.check_output(command, env=environment | variables, text=True, timeout=120).split()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "inner.py").write_text(INNER.format(1))
    return tmp_path


def test_a_kernel_is_cached_until_a_module_that_it_imports_changes(folder):
    assert python(PROGRAM, folder) == ["1", "0"]
    assert python(PROGRAM, folder) == ["1", "1"]
    (folder / "inner.py").write_text(INNER.format(2))
    assert python(PROGRAM, folder) == ["2", "0"]
    # The first version's index and code are gone.
    assert sorted(file.suffix for file in folder.rglob("*.nb?")) == [".nbc", ".nbi"]


def test_numbas_own_setting_places_the_cache_and_is_left_as_it_was(folder):
    program, chosen = PROGRAM + "import numba; print(numba.config.CACHE_DIR)", folder / "chosen"
    assert python(program, folder, NUMBA_CACHE_DIR=str(chosen)) == ["1", "0", str(chosen)]
    assert [file.parents[1] for file in folder.rglob("*.nbi")] == [chosen]


@pytest.mark.skipif(sys.platform == "win32", reason="The user's cache folder cannot be moved there.")
def test_a_kernel_runs_with_nowhere_to_keep_a_cache(folder):
    # A file in a folder's place stops even root, which permissions do not.
    blocked = folder / "__pycache__"
    blocked.touch()
    assert python(PROGRAM, folder, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["1", "0"]
    assert not list(folder.rglob("*.nbi"))
