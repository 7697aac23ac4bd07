"""What an exact solver returns."""

from typing import NamedTuple

from ..arrays import Array
from ..features.kernel_sum import KernelSum


class Solution(NamedTuple):
    parameters: Array | KernelSum  # theta; or, from a kernel's dual, the support vectors' bumps
    objective: float
    norm: float  # |w|
    alpha: Array | None = None
    # Where the optimum is not unique:
    b_interval: tuple[float, float] | None = None  # any theta[0] in it is as good
    collinear: bool = False  # other weights give the same scores, and nothing penalises them
