"""Feature maps. A kernel becomes features too, so every model and optimiser has one path."""

from .base import Features
from .kernels import KERNELS, RBF, Kernel
from .polynomial import POLYNOMIALS, Lift, Linear, Polynomial, PolynomialKernel

FEATURES: dict[str, type[Features]] = {kind.key: kind for kind in (*POLYNOMIALS, *KERNELS)}

__all__ = [
    "FEATURES",
    "RBF",
    "Features",
    "Kernel",
    "Lift",
    "Linear",
    "Polynomial",
    "PolynomialKernel",
]
