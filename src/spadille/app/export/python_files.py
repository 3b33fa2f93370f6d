"""Our own code for Pyodide: spadille.zip for a page, and engine.zip for the bots and the coach."""

import gzip
import json
import secrets
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment

from spadille.app import worker
from spadille.app.app import HAS
from spadille.app.export import tools
from spadille.app.export.cache import Files, cached, files_in, inside
from spadille.app.export.imports import (
    COMPILERS,
    LEFT_OUT,
    LIBRARIES,
    carried,
    check_imports,
    imports_in,
    is_under,
    module_of,
)
from spadille.app.export.kernels import kernel_files
from spadille.app.export.libraries import runtime_files
from spadille.bots.thinking.weights import SHIPPED_FILE
from spadille.coach.puzzles.puzzle import STARTING_SET_FILE
from spadille.game.rules import Rules
from spadille.site.features import FEATURES
from spadille.site.frame.templates import PACKAGE

_NOT_CODE = {"__pycache__", "static", "strategy", "worker"}


def python_files(templates: Environment, static_files: list[str], new_puzzles: int) -> tuple[Files, Files]:
    """The runtime's files, and then spadille.zip and engine.zip."""
    tools.check_programs()
    ours = carried(inside("spadille", files_in(PACKAGE, _is_ours)))
    imports = {name: list(imports_in(source)) for name, source in ours.items() if name.endswith(".py")}
    unused = _unused_features(imports)
    ours = carried(ours, unused)
    imports = {name: names for name, names in imports.items() if name in ours}
    check_imports(imports, (*LEFT_OUT, *unused))

    engine = _engine(ours, imports)
    ours = {name: content for name, content in ours.items() if name not in engine}
    ours |= inside(_path_of(worker.COMPILED_TEMPLATES), _compiled_templates(templates))
    ours[_path_of(worker.STATIC_FILES)] = json.dumps(static_files).encode()
    ours[_path_of(STARTING_SET_FILE)] += _new_puzzles(new_puzzles)

    runtime = runtime_files()
    borrowed = sorted({name for names in imports.values() for name in names if is_under(name, LIBRARIES)})

    def checked() -> Files:
        packed = tools.packed({"spadille.zip": ours, "engine.zip": engine}, runtime)
        tools.run_in_pyodide(
            tools.SCRIPTS / "check.py", runtime | packed | {"names.json": json.dumps(borrowed).encode()}
        )
        return packed

    return runtime, cached("code", ours | engine | runtime | files_in(tools.SCRIPTS, _is_ours), checked)


def _unused_features(imports: dict[str, list[str]]) -> set[str]:
    """Those that the app lacks, unless its code imports them all the same."""
    lacking = (name for name, needs in FEATURES.items() if not all(getattr(HAS, need) for need in needs))
    unused = {f"spadille.site.{name}" for name in lacking}
    while True:
        wanted = {name for file in imports if not is_under(module_of(file), unused) for name in imports[file]}
        if not (used := {one for one in unused if any(is_under(name, [one]) for name in wanted)}):
            return unused
        unused -= used


def _engine(ours: Files, imports: dict[str, list[str]]) -> Files:
    """The weights, the kernels, and what stands in for their compiler."""
    with_kernels = [file for file, names in imports.items() if "spadille.system.compiled.kernel" in names]
    engine = inside("spadille/system", kernel_files(ours, with_kernels))
    engine["spadille/system/compiled.py"] = (tools.SCRIPTS / "compiled.py").read_bytes()
    engine[_path_of(SHIPPED_FILE)] = SHIPPED_FILE.read_bytes()
    for name in {name for names in imports.values() for name in names if is_under(name, COMPILERS)}:
        for package in accumulate(name.split(".")[:-1] or [name], "{}/{}".format):
            engine[f"{package}/__init__.py"] = (tools.SCRIPTS / "no_numba.py").read_bytes()
    return engine


def _is_ours(name: str) -> bool:
    return _NOT_CODE.isdisjoint(name.split("/")) and not name.endswith((".html", ".md"))


def _path_of(file: Path) -> str:
    return file.relative_to(PACKAGE.parent).as_posix()


def _compiled_templates(templates: Environment) -> Files:
    with TemporaryDirectory() as scratch:
        templates.compile_templates(scratch, ["html"], zip=None, ignore_errors=False)
        return files_in(Path(scratch))


def _new_puzzles(count: int) -> bytes:
    """As more of the starting set's gzip file."""
    if not count:
        return b""
    # Imported late, since it starts the compiler.
    from spadille.coach.puzzles.making import puzzles

    made = islice(puzzles(Rules.of("duel"), secrets.randbits(64)), count)
    return gzip.compress("".join(json.dumps(puzzle.to_json()) + "\n" for puzzle in made).encode())
