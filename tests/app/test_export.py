"""What the export fetches, keeps and leaves out."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from spadille import SpadilleError
from spadille.app.export import cache, tools
from spadille.app.export.contents import app_files
from spadille.app.export.imports import LEFT_OUT, check_imports, imports_in
from spadille.app.export.libraries import runtime_files
from tests.support.helpers import need

# Each of the libraries' files that imports a module which is left out, and when it does.
KNOWN_IMPORTERS = {
    "_sitebuiltins": "help() at a prompt",
    "alembic/operations/base": "op.run_async",
    "asyncio/__main__": "at a prompt",
    "compileall": "with several processes",
    "concurrent/futures/process": "for a pool of processes",
    "heapq": "run as a script",
    "logging/config": "to listen on a socket, or for a queue between processes",
    "logging/handlers": "to send mail",
    "mako/exceptions": "for colors, and it does without",
    "numpy/__init__": "at np.f2py, np.polynomial and np.testing, which `check_imports` finds",
    "numpy/lib/_utils_impl": "np.info",
    "numpy/ma/core": "in an assertion for tests",
    "numpy/ma/testutils": "in tests",
    "platform": "on a Mac",
    "site": "at a prompt",
    "sqlalchemy/util/preloaded": "for type checkers",
    "urllib/request": "to open an address",
    **{
        f"sqlalchemy/dialects/{name}/provision": "in tests"
        for name in ("mssql", "mysql", "oracle", "postgresql", "sqlite")
    },
}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("import httpx", "httpx"),
        ("import segno", "segno"),
        ("from xml.etree import ElementTree", "xml.etree.ElementTree"),
        ("from sqlalchemy import orm", "sqlalchemy.orm"),
        ("from spadille.solver.search import solve", "spadille.solver.search.solve"),
        ("return np.polynomial", "numpy.polynomial"),
    ],
)
def test_an_import_on_a_rare_path_stops_the_export_if_the_app_lacks_it(line, name):
    def check(line):
        source = f"import numpy as np\ndef rarely():\n    {line}".encode()
        check_imports({"spadille/page.py": list(imports_in(source))}, LEFT_OUT)

    check("from difflib import get_close_matches; np.fft")
    with pytest.raises(
        SpadilleError, match=rf"spadille/page\.py imports {name}, which the app does not carry"
    ):
        check(line)


def test_a_step_is_made_again_only_if_its_inputs_change_or_its_result_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)
    made = []

    def step(source):
        return cache.cached("step", {"a.py": source}, lambda: made.append(source) or {"a/b": source * 3})

    assert [step(b"one"), step(b"one")] == [{"a/b": b"oneoneone"}] * 2
    [file] = (tmp_path / "export").iterdir()
    for damaged in (file.read_bytes().replace(b"oneoneone", b"oneoneonf"), b""):
        file.write_bytes(damaged)
        assert step(b"one") == {"a/b": b"oneoneone"}
    assert (step(b"two"), made) == ({"a/b": b"twotwotwo"}, [b"one"] * 3 + [b"two"])

    shutil.rmtree(tmp_path / "export")
    (tmp_path / "export").write_text("A file, so nothing can be kept.")
    assert step(b"two") == {"a/b": b"twotwotwo"}


def test_with_neither_uv_nor_pip_the_export_says_what_to_install(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name in ("node", "npm") and name)
    monkeypatch.setattr(tools, "find_spec", lambda _: None)
    with pytest.raises(SpadilleError, match=r"needs uv or pip.*Install the latest uv"):
        app_files()


@pytest.mark.slow
def test_a_package_with_another_hash_is_refused(tmp_path, monkeypatch):
    pinned = tools.NUMPY.read_text().rstrip()
    (other := tmp_path / "numpy.txt").write_text(pinned[:-8] + "0" * 8)
    monkeypatch.setattr(tools, "NUMPY", other)
    with pytest.raises(SpadilleError, match=r"(?is)numpy==.* could not be fetched.*hash"):
        tools.numpy()


@pytest.mark.slow
def test_the_libraries_import_what_is_left_out_only_where_we_never_go():
    need(shutil.which("npm"), "Node.js and npm")
    files = runtime_files() | {"left_out.json": json.dumps(LEFT_OUT).encode()}
    found = json.loads(tools.run_in_pyodide(Path(__file__).with_name("late_imports.py"), files)["found.json"])
    assert "numpy.testing" in found["numpy/__init__"]
    assert {file: modules for file, modules in found.items() if file not in KNOWN_IMPORTERS} == {}


@pytest.mark.slow
def test_everything_compressed_is_under_14_megabytes():
    need(shutil.which("npm"), "Node.js and npm")
    # Few hosts compress a zip file again.
    sizes = [
        len(file if name.endswith(".zip") else gzip.compress(file)) for name, file in app_files().items()
    ]
    assert sum(sizes) < 14e6
