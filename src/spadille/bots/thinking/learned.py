"""What self-play has taught. `spadille train` rebuilds the file."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("learned.npz")


@cache
def learned(name: str) -> NDArray[Any]:
    with np.load(FILE) as arrays:
        return np.ascontiguousarray(arrays[name])
