"""What the export fetches, each at a pinned version and hash: Pyodide, its NumPy, and a linker."""

import os
import shutil
import subprocess
import sys
import tarfile
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha512
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from spadille.app.export.cache import Files, cached, files_in, write_files
from spadille.game.errors import SpadilleError, printable

VERSION = "314.0.8"
INTEGRITY = "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
"""As `npm view pyodide@VERSION dist.integrity` prints it."""
PACKAGE = f"pyodide@{VERSION}"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0"

SERVED = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
STDLIB = "python_stdlib.zip"

HERE = Path(__file__).parent
SCRIPTS = HERE / "in_pyodide"
NUMPY, LINKER = HERE / "numpy.txt", HERE / "linker.txt"

_INSTALL_NODE = "Install Node.js 18 or later, with npm, from https://nodejs.org or your package manager."
_INSTALL_UV = "Install the latest uv, from https://docs.astral.sh/uv/ or with `pipx install uv`."
_PATIENCE = 900


def check_programs() -> None:
    """Before any slow step, and whatever is in the cache."""
    _node("npm")
    _node("node")
    _installer()


def pyodide() -> Files:
    return cached("pyodide", {PACKAGE: INTEGRITY.encode()}, _fetch_pyodide)


def _fetch_pyodide() -> Files:
    options = "--prefer-offline", "--ignore-scripts", "--fetch-retries=1", "--loglevel=error"
    advice = f"Check the network, or install it in npm's cache with `npm cache add {PACKAGE}`."
    with TemporaryDirectory() as scratch:
        run([_node("npm"), "pack", PACKAGE, *options], scratch, f"npm could not fetch {PACKAGE}. {advice}")
        archive = Path(scratch, f"pyodide-{VERSION}.tgz")
        if f"sha512-{b64encode(sha512(archive.read_bytes()).digest()).decode()}" != INTEGRITY:
            raise SpadilleError(
                f"The {PACKAGE} that npm fetched does not have the pinned hash, so it was not used. "
                "Check which registry `npm config get registry` names."
            )
        with tarfile.open(archive) as package:
            files = {name: package.extractfile(f"package/{name}") for name in (*SERVED, STDLIB)}
            return {name: file.read() for name, file in files.items() if file}


def numpy() -> Files:
    """The files of its wheel for Pyodide."""
    with TemporaryDirectory() as scratch:
        _install(NUMPY, Path(scratch), for_pyodide=True)
        return files_in(Path(scratch), lambda name: name.startswith("numpy"))


def linker(folder: Path) -> list[str]:
    """Installs LLVM's linker for WebAssembly in this folder, and returns its command."""
    _install(LINKER, folder, for_pyodide=False)
    return [str(folder / "ziglang" / ("zig.exe" if os.name == "nt" else "zig")), "wasm-ld"]


def _install(requirement: Path, folder: Path, for_pyodide: bool) -> None:
    """uv and pip keep a copy, so only the first time needs a network."""
    command, platform = _installer()
    command += ["--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes"]
    command += ["--requirement", str(requirement), "--target", str(folder)]
    if for_pyodide:
        command += [platform, f"--python-version={_PYTHON}"]
    folder.mkdir(exist_ok=True)
    package = next(line for line in requirement.read_text().splitlines() if "==" in line).split()[0]
    run(command, folder, f"{package} could not be fetched from PyPI. Check the network. {_INSTALL_UV}")


def _installer() -> tuple[list[str], str]:
    """Its command, and its option that asks for Pyodide's wheels."""
    if uv := shutil.which(os.environ.get("UV", "uv")):
        return [uv, "pip", "install", "--python", sys.executable], f"--python-platform=wasm32-{_PLATFORM}"
    if find_spec("pip"):
        # pip would hold Pyodide's NumPy to the version of this Python.
        options = "--no-compile", "--ignore-requires-python"
        return [sys.executable, "-m", "pip", "install", *options], f"--platform={_PLATFORM}_wasm32"
    raise SpadilleError(f"The export needs uv or pip, for two packages from PyPI. {_INSTALL_UV}")


def run_in_pyodide(script: Path, files: Mapping[str, bytes]) -> Files:
    """The script finds these files in its working folder. Returns those that it leaves in `out/`."""
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), {**pyodide(), **files})
        Path(scratch, "out").mkdir()
        command = [_node("node"), str(HERE / "run-python.mjs"), str(script)]
        run(command, scratch, f"{script.name} failed under Pyodide, which needs Node.js 18 or later.")
        return files_in(Path(scratch, "out"))


def _node(program: str) -> str:
    if not (path := shutil.which(program)):
        raise SpadilleError(f"The export needs {program}, for the npm package {PACKAGE}. {_INSTALL_NODE}")
    return path


def run(command: Sequence[str], folder: Path | str, failure: str, **environment: str) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | environment,
            capture_output=True,
            timeout=_PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise SpadilleError(f"{failure} It gave no answer in {_PATIENCE // 60} minutes.") from None
    except OSError as error:
        raise SpadilleError(f"{failure} {printable(command[0])} cannot be run: {error.strerror}.") from None
    if done.returncode:
        last_lines = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        raise SpadilleError(
            "\n".join([f"{failure} It said:", *(printable(line[:200]) for line in last_lines)])
        )


def packed(archives: dict[str, Files], runtime: Files) -> Files:
    """Zips of bytecode. Given the app's own runtime, Pyodide starts sooner."""
    sources = {}
    for name, files in archives.items():
        with ZipFile(buffer := BytesIO(), "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        sources[f"in/{name}"] = buffer.getvalue()
    return run_in_pyodide(SCRIPTS / "pack.py", runtime | sources)
