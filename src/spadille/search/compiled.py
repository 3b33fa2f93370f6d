"""How a kernel is compiled: free of the GIL, and cached on disk where that is possible."""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getsource
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.typeinfer import register_dispatcher
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(signature: Any = None) -> Callable[[Function], Function]:
    """Like `njit(signature, nogil=True, cache=True)`, but a change in an imported module recompiles it too.

    With a signature it compiles at once, and without one at its first call. A recursive kernel needs one,
    and must not pass itself a literal: write `int64(-1)`, or the cached copy will crash.
    """

    def compile_(function: Function) -> Function:
        compiled: Any = njit(nogil=True)(function)
        # With nowhere to write, or no source to watch, compile in every process.
        with suppress(RuntimeError, OSError):
            compiled._cache = _WatchfulCache(function)
        if signature is not None:
            with register_dispatcher(compiled):
                compiled.compile(signature)
            compiled.disable_compile()
        return cast(Function, compiled)

    return compile_


def helper(function: Function) -> Function:
    """A small function that is compiled into the kernels that call it."""
    return register_jitable(forceinline=True, error_model="numpy")(function)


class _WatchfulCache(FunctionCache):
    """Numba's cache watches a function's own file alone, though it stores code and tables from others."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = _fingerprint(function.__module__)


@cache
def _fingerprint(module: str) -> bytes:
    """A hash of a module's source, and of every module of this project that it imports, however remotely."""
    digest, modules = sha256(), [module]
    for name in modules:
        source, imports = _read(name)
        digest.update(source.encode())
        modules += [imported for imported in imports if imported not in modules]
    return digest.digest()


@cache
def _read(module: str) -> tuple[str, list[str]]:
    source = getsource(sys.modules[module])
    names: list[str] = []
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            names += [f"{statement.module}", *(f"{statement.module}.{name.name}" for name in statement.names)]
    return source, [name for name in names if name.startswith("spadille.") and name in sys.modules]
