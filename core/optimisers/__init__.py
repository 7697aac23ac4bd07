"""The optimisers that people watch. Each is a generator of steps; `train` drives it."""

from .ascent import ASCENTS
from .base import Optimiser
from .hinge import DESCENTS
from .smo import SMO

OPTIMISERS: dict[str, dict[str, type[Optimiser]]] = {
    "logistic": {optimiser.key: optimiser for optimiser in ASCENTS},
    "svm": {optimiser.key: optimiser for optimiser in (*DESCENTS, SMO)},
}
