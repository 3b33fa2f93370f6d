"""Which modules the app carries. Everything is carried unless it is named here, so a late import finds it."""

import ast
import sys
from collections.abc import Iterable, Iterator

from spadille.app.export.cache import Files
from spadille.game.errors import SpadilleError

LIBRARIES = (
    *("alembic", "charset_normalizer", "jinja2", "openskill", "sqlalchemy"),
    *("mako", "markupsafe", "typing_extensions"),  # which those need
)
COMPILERS = "llvmlite", "numba"
"""The engine has a stand-in for these."""


def _under(package: str, names: str) -> list[str]:
    return [f"{package}.{name}" for name in names.split()]


LEFT_OUT = (
    *_under("spadille", "__main__ app.export bots.engine cli envs lab server system.processes"),
    # No page asks the solver. If one does, carry these, and give each of their kernels a signature.
    *_under("spadille.solver", "forcing most packed search suits transpositions"),
    # Testing, debugging and building.
    *("_pyrepl", "bdb", "cProfile", "doctest", "modulefinder", "optparse", "pdb", "pickletools", "profile"),
    *("pstats", "pydoc", "trace", "unittest", "alembic.testing", "mako.testing", "sqlalchemy.testing"),
    *_under("numpy", "_pyinstaller conftest f2py linalg.lapack_lite random._examples testing"),
    # Networks and processes, which a browser lacks.
    *("ftplib", "http.cookiejar", "http.server", "imaplib", "mailbox", "multiprocessing", "poplib"),
    *("smtplib", "socketserver", "wsgiref", "xmlrpc"),
    # Whole subjects that we never touch.
    *("plistlib", "wave", "xml", "mako.ext", "numpy.polynomial", "sqlalchemy.orm"),
    *_under("sqlalchemy.ext", "associationproxy asyncio automap baked declarative horizontal_shard hybrid"),
    *_under("sqlalchemy.ext", "indexable instrumentation mutable orderinglist serializer"),
)
"""With all that is under them. tests/app/test_export.py lists where the libraries import these."""

_NEVER_REACHED = {
    "spadille/files/text.py": "platformdirs",  # a server's folder
    "spadille/site/frame/templates.py": "segno",  # an invitation's QR code
    "spadille/site/learn/guide.py": "markdown_it",  # the export makes that page
}


def module_of(file: str) -> str:
    folder, _, name = file.rpartition("/")
    return f"{folder}/{name.partition('.')[0]}".strip("/").removesuffix("/__init__").replace("/", ".")


def is_under(module: str, packages: Iterable[str]) -> bool:
    return f"{module}.".startswith(tuple(f"{package}." for package in packages))


def carried(files: Files, left_out: Iterable[str] = LEFT_OUT) -> Files:
    return {name: content for name, content in files.items() if not is_under(module_of(name), left_out)}


def imports_in(source: bytes) -> Iterator[str]:
    """Inside functions too. `from a import b` gives "a.b", and so does `a.b`, which NumPy may load late."""
    nodes, modules = list(ast.walk(ast.parse(source))), dict[str, str]()
    for node in nodes:
        if isinstance(node, ast.Import):
            modules |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    yield from modules.values()
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in modules:
            yield f"{modules[node.value.id]}.{node.attr}"


def check_imports(imports: dict[str, list[str]], left_out: Iterable[str]) -> None:
    """An import on a rare path must fail now, and not in a player's browser."""
    known = {"spadille", "numpy", "js", "pyodide", *LIBRARIES, *COMPILERS, *sys.stdlib_module_names}
    for file, names in imports.items():
        for name in names:
            package = name.partition(".")[0]
            if is_under(name, left_out) or package not in (*known, _NEVER_REACHED.get(file)):
                raise SpadilleError(f"{file} imports {name}, which the app does not carry. See {__name__}.")
