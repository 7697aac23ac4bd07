"""The maths of Boundary Lab, on NumPy alone. docs/api.md is the manual."""

from .datasets import DATASETS, Dataset
from .exact.failure import NoOptimum
from .features import FEATURES, RBF, Features, Lift, Linear, Polynomial, PolynomialKernel
from .fits import Fit, Optimum
from .models import MODELS, SVM, Logistic, Model, sigmoid
from .optimisers import OPTIMISERS
from .optimisers.ascent import (
    CoordinateAscent,
    GradientAscent,
    MiniBatchAscent,
    MomentumAscent,
    Newton,
    StochasticAscent,
)
from .optimisers.base import Optimiser
from .optimisers.hinge import HingeDescent, StochasticHingeDescent
from .optimisers.smo import SMO
from .outcomes import Outcome
from .problem import Problem, pose, solve
from .run import Run
from .training import train
from .work import MAX_KERNEL_POINTS, MAX_POINTS, watching

__all__ = [
    "DATASETS",
    "FEATURES",
    "MAX_KERNEL_POINTS",
    "MAX_POINTS",
    "MODELS",
    "OPTIMISERS",
    "RBF",
    "SMO",
    "SVM",
    "CoordinateAscent",
    "Dataset",
    "Features",
    "Fit",
    "GradientAscent",
    "HingeDescent",
    "Lift",
    "Linear",
    "Logistic",
    "MiniBatchAscent",
    "Model",
    "MomentumAscent",
    "Newton",
    "NoOptimum",
    "Optimiser",
    "Optimum",
    "Outcome",
    "Polynomial",
    "PolynomialKernel",
    "Problem",
    "Run",
    "StochasticAscent",
    "StochasticHingeDescent",
    "pose",
    "sigmoid",
    "solve",
    "train",
    "watching",
]
