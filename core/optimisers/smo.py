"""Sequential minimal optimisation: improve the SVM's dual two alphas at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .. import space
from ..arrays import Array
from ..exact.svm import middle_bend
from ..models import SVM
from ..problem import Problem
from ..work import CALL
from .base import STEPS, Lines, Optimiser, Step
from .surface import Surface
from .working import number, row

DUALITY_GAP = 1e-5  # as a share of the objective; SMO stops here


class Alphas:
    """The alphas, and which way each s·alpha can still move while alpha stays in [0, C]."""

    def __init__(self, sign: Array, C: float) -> None:
        self.values, self.total = np.zeros(len(sign)), 0.0
        # Infinite where barred and 0 elsewhere, so that adding one rules those points out.
        self.cannot_rise = np.where(sign > 0, 0.0, np.inf)
        self.cannot_fall = np.where(sign > 0, np.inf, 0.0)
        self._sign, self._C = sign.tolist(), C

    def room(self, point: int, way: int) -> float:
        """How far s·alpha can rise (way = 1) or fall (way = -1)."""
        alpha = self.values.item(point)
        return self._C - alpha if self._sign[point] == way else alpha

    def shift(self, point: int, amount: float) -> None:
        """Add to s·alpha."""
        old = self.values.item(point)
        new = old + self._sign[point] * amount
        self.values[point] = self._C if new > self._C * (1 - 1e-14) else new
        self.total += new - old
        self.cannot_rise[point] = 0.0 if self.room(point, 1) > 0 else np.inf
        self.cannot_fall[point] = 0.0 if self.room(point, -1) > 0 else np.inf


def pair_bends(phi: Array) -> Callable[[int], Array]:
    """i -> |phi_i - phi_j|² for every j, kept above 0. The same few i come up again and again."""
    squares = np.einsum("ij,ij->i", phi, phi)

    @lru_cache(maxsize=1_000_000 // len(phi))
    def from_point(i: int) -> Array:
        return np.maximum(squares[i] + squares - 2 * phi.dot(phi[i]), 1e-12 * squares[i] + 1e-150)

    return from_point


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
        phi = np.asfortranarray(surface.rows[:, 1:] * s[:, None])
        alphas, bends = Alphas(s, C), pair_bends(phi)
        positives = np.count_nonzero(s > 0)
        w, error = np.zeros(phi.shape[1]), -s  # error = w·phi - s
        while True:
            # The pair: the lowest error, and the partner with which it gains most.
            i = int((error + alphas.cannot_rise).argmin())
            lead, bend = error - error[i], bends(i)
            gain = lead * np.abs(lead) / bend - alphas.cannot_fall
            gain[i] = -np.inf
            j = int(gain.argmax())

            limit = min(alphas.room(i, 1), alphas.room(j, -1))
            t = min(max(lead.item(j), 0.0) / bend.item(j), limit)
            notes = alphas.values[i], alphas.values[j], error[i], error[j], bend[j], limit
            alphas.shift(i, t)
            alphas.shift(j, -t)
            w = w + t * (phi[i] - phi[j])

            error = phi.dot(w) - s
            b = middle_bend(-error, positives)
            penalty = w.dot(w) / 2
            primal = penalty - C * np.minimum(s * (error + b), 0.0).sum()
            dual = alphas.total - penalty
            settled = primal - dual <= DUALITY_GAP * primal or t == 0
            pair = np.array((i, j))
            yield Step(np.concatenate(((b,), w)), t, alphas.values[pair], 0.0, pair, settled, notes)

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
                "The rule; E = f − s, and the limit keeps each α in [0, C]",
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
