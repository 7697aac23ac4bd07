"""The preconditioner of the accelerated methods. The plain methods have none."""

from .. import preconditioning
from ..arrays import Array
from ..preconditioning import Preconditioner
from ..problem import Problem

LARGEST_PRINTED = 4  # entries of theta


def precondition(problem: Problem) -> Preconditioner:
    """Coordinates u in which the objective is more like a round bowl than a narrow valley."""
    phi, sign, c = problem.phi, problem.sign, problem.weights
    # Powers of x are strongly correlated; other features need only their scales evened out.
    has_powers = phi.shape[1] - 1 > len(problem.centre) and not problem.features.universal
    rounded = (preconditioning.whitened if has_powers else preconditioning.scaled)(phi, sign, c)
    return rounded.damped(10 * problem.model.penalty_weight / (problem.C * c.sum()))


def printable(coordinates: Preconditioner, matrix: Array) -> Array | None:
    """A matrix that acts on gradients in u, as the M that acts on gradients in theta."""
    if len(coordinates.mean) >= LARGEST_PRINTED:
        return None
    return coordinates.matrix.dot(matrix).dot(coordinates.matrix.T)
