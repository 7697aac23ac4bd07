"""The optimisers that people watch, one to a file. Each is a generator; `train` drives it."""

from ..models import MODELS, Model
from .base import Optimiser
from .coordinate_ascent import CoordinateAscent
from .gradient_ascent import GradientAscent
from .hinge_descent import HingeDescent
from .momentum_ascent import MomentumAscent
from .nesterov_ascent import NesterovAscent
from .newton import Newton
from .proximal_ascent import ProximalAscent
from .shor_descent import ShorDescent
from .smo import SMO
from .stochastic_ascent import MiniBatchAscent, StochasticAscent
from .stochastic_hinge_descent import StochasticHingeDescent

# In the order of the menus. The first that can train a model is its default.
MENU: list[type[Optimiser]] = [
    GradientAscent,
    CoordinateAscent,
    StochasticAscent,
    MiniBatchAscent,
    MomentumAscent,
    NesterovAscent,
    Newton,
    ProximalAscent,
    HingeDescent,
    StochasticHingeDescent,
    ShorDescent,
    SMO,
]
OPTIMISERS = {
    key: {optimiser.key: optimiser for optimiser in MENU if optimiser.model is model}
    for key, model in MODELS.items()
}


def optimisers_for(model: Model, classes: int = 2) -> list[type[Optimiser]]:
    """Those that can train this model on this many classes, the default first."""
    return [optimiser for optimiser in MENU if not optimiser.refusal(model, classes)]
