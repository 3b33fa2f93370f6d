"""Stand-ins that let `strong`'s own code run in plain Python, since a browser has neither NumPy nor Numba."""

import sys
from importlib import import_module

# Each module that is replaced, and its stand-in here.
_STAND_INS = {
    **dict.fromkeys(("numpy", "numpy.lib.npyio", "numpy.random", "numpy.typing"), "functions"),
    "spadille.system.compiled": "kernels",
    "spadille.solver.bits": "kernels",
    "spadille.bots.thinking.kernels.dense": "kernels",
}


def stand_in() -> None:
    """For the rest of this process. Call it before anything imports NumPy."""
    for name, own in _STAND_INS.items():
        sys.modules[name] = import_module(f"{__name__}.{own}")
