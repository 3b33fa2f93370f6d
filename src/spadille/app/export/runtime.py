"""Pyodide, which is CPython compiled to WebAssembly: fetching it from npm, and running it in Node."""

import shutil
import subprocess
import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path

from spadille.game.errors import SpadilleError, printable

VERSION = "314.0.8"
INTEGRITY = "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
"""As `npm view pyodide@VERSION dist.integrity` prints it."""
PACKAGE = f"pyodide@{VERSION}"

SERVED = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
STDLIB = "python_stdlib.zip"

_INSTALL = "Install Node.js 18 or later, with npm, from https://nodejs.org or your package manager."
_PATIENCE = 600


def fetch(folder: Path) -> None:
    """Put the runtime's files in this folder. npm keeps a copy, so only the first time needs a network."""
    packing = [
        "pack",
        PACKAGE,
        "--prefer-offline",
        "--ignore-scripts",
        "--fetch-retries=1",
        "--loglevel=error",
    ]
    advice = f"Check the network, or install it in npm's cache with `npm cache add {PACKAGE}`."
    _run("npm", packing, folder, f"npm could not fetch {PACKAGE}. {advice}")
    archive = folder / f"pyodide-{VERSION}.tgz"
    if f"sha512-{b64encode(sha512(archive.read_bytes()).digest()).decode()}" != INTEGRITY:
        raise SpadilleError(
            f"The {PACKAGE} that npm fetched does not have the pinned hash, so it was not used. "
            "Check which registry `npm config get registry` names."
        )
    with tarfile.open(archive) as package:
        for name in (*SERVED, STDLIB):
            file = package.extractfile(f"package/{name}")
            assert file
            (folder / name).write_bytes(file.read())


def run_script(script: Path, folder: Path) -> None:
    """Run a Python script under the runtime in this folder, which the script sees as its working folder."""
    runner = str(Path(__file__).with_name("run-python.mjs"))
    _run("node", [runner, str(script)], folder, f"Pyodide failed in Node. {_INSTALL}")


def _run(program: str, arguments: list[str], folder: Path, failure: str) -> None:
    if not (path := shutil.which(program)):
        raise SpadilleError(f"The export needs {program}, for the npm package {PACKAGE}. {_INSTALL}")
    try:
        done = subprocess.run(
            [path, *arguments], cwd=folder, capture_output=True, timeout=_PATIENCE, check=False
        )
    except subprocess.TimeoutExpired:
        raise SpadilleError(f"{failure} It gave no answer in {_PATIENCE // 60} minutes.") from None
    if done.returncode:
        last_lines = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        raise SpadilleError(
            "\n".join([f"{failure} It said:", *(printable(line[:200]) for line in last_lines)])
        )
