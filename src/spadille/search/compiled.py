"""How a kernel is compiled: free of the GIL, and cached on disk where that is possible."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.typeinfer import register_dispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))).digest()


class _PackageCache(FunctionCache):
    """Numba's cache watches a function's own file alone. A kernel holds code from its neighbours too."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = (self._cache_file._source_stamp, _SOURCES)


def kernel(signature: Any = None) -> Callable[[Function], Function]:
    """Like `njit(signature, nogil=True, cache=True)`, but a change anywhere in this package recompiles it.

    With a signature it compiles at once, and without one at its first call. A recursive kernel needs one.
    """

    def compile_(function: Function) -> Function:
        compiled: Any = njit(nogil=True)(function)
        # With nowhere to write, compile in every process.
        with suppress(RuntimeError):
            compiled._cache = _PackageCache(function)
        if signature is not None:
            with register_dispatcher(compiled):
                compiled.compile(signature)
            compiled.disable_compile()
        return cast(Function, compiled)

    return compile_
