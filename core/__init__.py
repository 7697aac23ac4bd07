"""The maths of Boundary Lab, on NumPy alone. docs/api.md is the manual."""

from .datasets import DATASETS, K_BLOBS, Dataset
from .failure import NoOptimum
from .features import FEATURES, RBF, Features, Lift, Linear, Polynomial, PolynomialKernel
from .fits import Fit, Optimum
from .inference import Coefficients, NoStandardErrors, bootstrap_weights, coefficients
from .limits import MAX_CLASSES, MAX_KERNEL_POINTS, MAX_POINTS
from .losses import sigmoid
from .models import MODELS, SVM, Logistic, Model
from .multiclass import MulticlassFit, MulticlassOptimum, MulticlassProblem, MulticlassRun, Part
from .optimisers import OPTIMISERS, optimisers_for
from .optimisers.base import Optimiser
from .optimisers.coordinate_ascent import CoordinateAscent
from .optimisers.gradient_ascent import GradientAscent
from .optimisers.hinge_descent import HingeDescent
from .optimisers.momentum_ascent import MomentumAscent
from .optimisers.nesterov_ascent import NesterovAscent
from .optimisers.newton import Newton
from .optimisers.proximal_ascent import ProximalAscent
from .optimisers.shor_descent import ShorDescent
from .optimisers.smo import SMO
from .optimisers.stochastic_ascent import MiniBatchAscent, StochasticAscent
from .optimisers.stochastic_hinge_descent import StochasticHingeDescent
from .outcomes import Outcome
from .paths import L1Path, l1_path
from .posing import pose, solve
from .problem import Problem
from .progress import watching
from .run import Run
from .training import optimise, train
from .validation import Grid, cross_validate

__all__ = [
    "DATASETS",
    "FEATURES",
    "K_BLOBS",
    "MAX_CLASSES",
    "MAX_KERNEL_POINTS",
    "MAX_POINTS",
    "MODELS",
    "OPTIMISERS",
    "RBF",
    "SMO",
    "SVM",
    "Coefficients",
    "CoordinateAscent",
    "Dataset",
    "Features",
    "Fit",
    "GradientAscent",
    "Grid",
    "HingeDescent",
    "L1Path",
    "Lift",
    "Linear",
    "Logistic",
    "MiniBatchAscent",
    "Model",
    "MomentumAscent",
    "MulticlassFit",
    "MulticlassOptimum",
    "MulticlassProblem",
    "MulticlassRun",
    "NesterovAscent",
    "Newton",
    "NoOptimum",
    "NoStandardErrors",
    "Optimiser",
    "Optimum",
    "Outcome",
    "Part",
    "Polynomial",
    "PolynomialKernel",
    "Problem",
    "ProximalAscent",
    "Run",
    "ShorDescent",
    "StochasticAscent",
    "StochasticHingeDescent",
    "bootstrap_weights",
    "coefficients",
    "cross_validate",
    "l1_path",
    "optimise",
    "optimisers_for",
    "pose",
    "sigmoid",
    "solve",
    "train",
    "watching",
]
