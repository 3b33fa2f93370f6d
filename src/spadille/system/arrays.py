"""The kinds of array that kernels take and give. Naming one compiles nothing."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Masks = NDArray[np.int64]
