"""What an exact solver returns."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Mask
from ..features.kernel_sum import KernelSum


class Solution(NamedTuple):
    parameters: Array | KernelSum  # theta; or, from a kernel's dual, the support vectors' bumps
    objective: float
    norm: float  # |w|
    alpha: Array | None = None
    # Where the optimum is not unique:
    b_interval: tuple[float, float] | None = None  # any theta[0] in it is as good
    collinear: bool = False  # other weights give the same scores, and nothing penalises them

    def for_all_points(self, solved: Mask) -> "Solution":
        """With an alpha of 0 for each point that the solver was not given."""
        if self.alpha is None or solved.all():
            return self
        alpha = np.zeros(len(solved))
        alpha[solved] = self.alpha
        return self._replace(alpha=alpha)
