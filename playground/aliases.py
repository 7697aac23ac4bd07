"""Type aliases that every part uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Json = dict[str, Any]
Viewport = tuple[tuple[float, float], ...]  # the (low, high) that shows of each column
