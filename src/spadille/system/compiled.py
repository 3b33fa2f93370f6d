"""How a kernel is compiled: free of the GIL, and cached on disk where that is possible."""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getsource
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(signature: Any = None) -> Callable[[Function], Function]:
    """Like `njit(signature, nogil=True, cache=True)`, but a change in an imported module recompiles it too.

    With a signature it compiles at once, and without one at its first call. A recursive kernel needs one,
    and must not pass itself a literal: write `int64(-1)`, or the cached copy will crash.
    """

    def compile_(function: Function) -> Function:
        try:
            # Numba watches only the function's own file. It names the cache files for `__qualname__`,
            # so a hash in that name gives each version of the sources its own files.
            version = _source_hash(function.__module__)
            function.__qualname__ = f"{version}.{function.__name__}"
            compiled: Any = njit(signature, nogil=True, cache=True)(function)
        except (OSError, RuntimeError):
            # There is no source to hash, or nowhere to write.
            return cast(Function, njit(signature, nogil=True)(function))
        _delete_other_versions(compiled.stats.cache_path, function.__module__, version)
        return cast(Function, compiled)

    return compile_


def helper(function: Function) -> Function:
    """A small function that is compiled into the kernels that call it."""
    return register_jitable(forceinline=True, error_model="numpy")(function)


def float_helper(function: Function) -> Function:
    """A helper whose sums may be reordered. It counts no references, so it cannot make an array."""
    fastmath = {"reassoc", "contract", "nsz"}
    return register_jitable(forceinline=True, error_model="numpy", fastmath=fastmath, _nrt=False)(function)


@cache
def _delete_other_versions(folder: str, module: str, version: str) -> None:
    for file in Path(folder).glob(f"{module.rpartition('.')[2]}.*.nb[ic]"):
        if version not in file.name:
            with suppress(OSError):
                file.unlink()


@cache
def _source_hash(module: str) -> str:
    """Of a module, and of every module of this project that it imports, directly or not."""
    digest, modules = sha256(), [module]
    for name in modules:
        source, imports = _read(name)
        digest.update(source.encode())
        modules += [imported for imported in imports if imported not in modules]
    return digest.hexdigest()[:12]


@cache
def _read(module: str) -> tuple[str, list[str]]:
    source = getsource(sys.modules[module])
    names: list[str] = []
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            names += [f"{statement.module}", *(f"{statement.module}.{name.name}" for name in statement.names)]
    return source, [name for name in names if name.startswith("spadille.") and name in sys.modules]
