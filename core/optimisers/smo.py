"""Sequential minimal optimisation: improve the SVM's dual two alphas at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import space
from ..arrays import Array
from ..exact.svm import best_intercept
from ..models import SVM
from ..problem import Problem
from ..work import CALL
from .base import STEPS, Lines, Optimiser, Step, Surface
from .working import number, row


@dataclass(frozen=True)
class SMO(Optimiser):
    """Starts from alpha = 0. A step's batch is its pair, and its direction their new alphas."""

    steps: int | None = None
    key = "smo"
    label = "SMO"
    model = SVM
    settings = (STEPS,)
    patience = 5000

    def space(self, problem: Problem) -> space.Space:
        # Centring changes no alpha, and keeps large kernel values from swamping their differences.
        return space.centred(problem.phi, problem.sign)

    def walk(self, surface: Surface, u: Array, steps: int) -> Iterator[Step]:
        s, C = surface.space.sign, surface.C
        phi = surface.rows[:, 1:] * s[:, None]
        squares = np.einsum("ij,ij->i", phi, phi)
        alpha, w, error = np.zeros(surface.n), np.zeros(phi.shape[1]), -s  # error = w·phi - s
        while True:
            # How far each s·alpha can rise and fall before alpha leaves [0, C].
            rise, fall = np.where(s > 0, C - alpha, alpha), np.where(s > 0, alpha, C - alpha)
            # The pair: the lowest error, and the partner with which it gains most.
            i = np.where(rise > 0, error, np.inf).argmin()
            bend = np.maximum(squares[i] + squares - 2 * phi @ phi[i], 1e-12 * squares[i] + 1e-150)
            lead = np.maximum(error - error[i], 0)
            gain = np.where(fall > 0, lead**2 / bend, -1.0)
            gain[i] = -2.0
            j = gain.argmax()

            limit, pair = min(rise[i], fall[j]), np.array([i, j])
            t = min(lead[j] / bend[j], limit)
            notes = (*alpha[pair], error[i], error[j], bend[j], limit)
            alpha[pair] += t * s[pair] * (1, -1)
            alpha[pair] = np.where(alpha[pair] > C * (1 - 1e-14), C, alpha[pair])
            w = w + t * (phi[i] - phi[j])

            scores = phi @ w
            error, b = scores - s, best_intercept(s, s * scores)
            primal = w @ w / 2 + C * SVM.loss(s * (scores + b)).sum()
            dual = alpha.sum() - w @ w / 2
            settled = primal - dual <= 1e-5 * primal or t == 0
            yield Step(np.concatenate([[b], w]), t, alpha[pair], 0.0, pair, settled, notes)

    def work(self, surface: Surface) -> float:
        return 2 * surface.rows.size + 80 * surface.n + 60 * CALL

    def working(self, surface: Surface, u: Array, move: Array, step: Step) -> Lines:
        assert step.batch is not None
        i, j = step.batch
        *before, error_i, error_j, bend, limit = step.notes
        # Only the difference of the errors matters; this shift states them with the real b.
        shift, sign = u[0], surface.space.sign
        lead = f"{number(error_j + shift)} - ({number(error_i + shift)})"
        lines = [
            (
                "The rule, with errors E = f − s; the limit keeps both α in [0, C]",
                r"t = \min\left(\frac{E_j - E_i}{|\phi_i - \phi_j|^2},\ \text{limit}\right)",
            ),
            (
                f"For points i = {i + 1} and j = {j + 1}",
                rf"t = \min\left(\frac{{{lead}}}{{{number(bend)}}},\ {number(limit)}\right)",
            ),
        ]
        for name, way, old, new in zip(
            "ij", (sign[i], -sign[j]), before, step.direction, strict=True
        ):
            caption = "αᵢ gains sᵢt" if name == "i" else "αⱼ loses sⱼt"
            change = f"{'+' if way > 0 else '-'} {number(step.rate)}"
            lines.append((caption, rf"\alpha_{name} = {number(old)} {change} = {number(new)}"))
        apart = sign[i] * surface.rows[i, 1:] - sign[j] * surface.rows[j, 1:]
        return [
            *lines,
            ("w moves by t (φᵢ − φⱼ)", rf"\Delta w = {number(step.rate)}\,{row(apart)}"),
            ("b is the best for this w", f"(b, w) = {row(surface.space.theta(step.u))}"),
        ]
