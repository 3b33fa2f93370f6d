"""The files that seldom change: Pyodide, library.zip with the standard library, and numpy.zip."""

from importlib import import_module
from importlib.metadata import distribution, version
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from spadille.app.export import tools
from spadille.app.export.cache import Files, cached, files_in, inside
from spadille.app.export.imports import LEFT_OUT, LIBRARIES, carried

_CREDITS = f"""Pyodide {tools.VERSION} is under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide.
It holds CPython, whose licence is at https://docs.python.org/3/license.html."""


def runtime_files() -> Files:
    inputs = {name: version(name).encode() for name in ("spadille", *LIBRARIES)}
    inputs |= {
        path.name: path.read_bytes() for path in (Path(__file__), tools.NUMPY, tools.SCRIPTS / "pack.py")
    }
    inputs |= {"pyodide": tools.INTEGRITY.encode(), "left out": repr(LEFT_OUT).encode()}
    served = {name: content for name, content in tools.pyodide().items() if name in tools.SERVED}
    return served | cached("libraries", inputs, _libraries)


def _libraries() -> Files:
    with ZipFile(BytesIO(tools.pyodide()[tools.STDLIB])) as stdlib:
        library = {name: stdlib.read(name) for name in stdlib.namelist() if not name.endswith("/")}
    for name in LIBRARIES:
        source = Path(str(import_module(name).__file__))
        if source.name.startswith("__init__."):
            library |= inside(name, files_in(source.parent, _is_portable))
        else:
            library[source.name] = source.read_bytes()
    wheel = tools.numpy()
    numpy = {name: content for name, content in wheel.items() if _is_numpy_code(name)}
    packed = tools.packed({"library.zip": carried(library), "numpy.zip": carried(numpy)}, {})
    return packed | {"licences.txt": _licences(wheel)}


def _is_portable(name: str) -> bool:
    """Each library can do without its machine code. Alembic's templates start a new project."""
    return name.endswith(".py") and not name.startswith("templates/")


def _is_numpy_code(name: str) -> bool:
    return name.endswith((".py", ".so")) and "/tests/" not in name and "_tests.cpython" not in name


def _licences(numpy: Files) -> bytes:
    """Of all the code that the app carries."""
    texts = [
        f"{name}\n\n{file.read_text(encoding='utf-8')}"
        for name in ("spadille", *LIBRARIES)
        for file in distribution(name).files or ()
        if file.name.startswith("LICENSE")
    ]
    texts += [f"{name}\n\n{text.decode()}" for name, text in numpy.items() if "-info/licenses/" in name]
    return "\n\n".join([*texts, _CREDITS, ""]).encode()
