"""In the app this is Numba, and llvmlite. Kernels' modules import them, but nothing is left to compile."""

from typing import Self


class _Anything:
    def __call__(self, *_arguments: object, **_options: object) -> Self:
        return self

    def __getitem__(self, _index: object) -> Self:
        return self


def __getattr__(name: str) -> _Anything:
    if name.startswith("__"):
        raise AttributeError(name)
    return _Anything()
