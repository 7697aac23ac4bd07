"""Exact solvers. They say where a run should end; no optimiser ever consults them.

Start with logistic.py and svm.py. docs/solvers.md is the guide.
"""

from .l1 import solve_l1
from .logistic import solve_logistic
from .softmax import solve_softmax
from .svm import solve_svm

__all__ = ["solve_l1", "solve_logistic", "solve_softmax", "solve_svm"]
