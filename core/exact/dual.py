"""The exact SVM for a kernel with too many features to write down.

Most alphas end at 0 or C. So each round solves exactly for the undecided points and some that
break the KKT conditions, holding the others still, until no point breaks them.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..features import RBF, Kernel
from ..linalg import nearest, weighted_sum
from ..space import centred
from ..work import CALL, Budget
from .failure import NoOptimum
from .forms import KernelForm
from .primal import solve_by_features
from .rough import RoughKernel
from .scout import scout
from .svm import MARGIN_TOLERANCE, Guess, best_intercept, kkt_violation, minimise_hinge, settle

HARD_C = 1e10  # with alphas past this, rounding swamps the margins
ONE_ROUND = 256  # points; this few are all solved for at once
ONE_NARROW_ROUND = 600  # the same, for a narrow kernel, which leaves most points free
LARGEST_ROUND = 3000  # points; bounds the memory
BUDGET = 1.4e10
SHORT_LINE = 150  # kernel widths; points on a line this short have few features
MOST_SWAPS = 100  # of one point into or out of the free ones
SPARE = 20  # points near the margin that may stand in for those that the scout left free


def solve_by_kernel(x: Array, sign: Array, C: float, kernel: Kernel) -> tuple[Guess, Array]:
    """b and the alphas, and the margins without b, which are exact for the support vectors."""
    dual = Dual(x, sign, C if np.inf > C else HARD_C, kernel, Budget(BUDGET))
    alpha: Array = np.zeros(len(x))
    margins: Array = np.zeros(len(x))
    if len(x) > ONE_ROUND and np.inf > C and isinstance(kernel, RBF):
        with suppress(NoOptimum, np.linalg.LinAlgError):
            alpha, margins = _head_start(dual, kernel.gamma) or (alpha, margins)

    while dual.broken(alpha, margins).any():
        chosen = dual.working_set(alpha, margins)
        if len(chosen) > LARGEST_ROUND:
            raise NoOptimum("budget")
        form = dual.form(chosen, alpha, margins[chosen])
        guess = Guess(np.array([best_intercept(sign, margins)]), alpha[chosen])
        before = alpha.copy()
        alpha[chosen] = _solve_round(form, dual.C, guess, dual.budget).alpha
        if dual.C < C and alpha.max() > dual.C / 2:
            raise NoOptimum("inseparable")

        margins += dual.margins(np.arange(len(x)), alpha - before)
        if not dual.budget.spend(10 * form.gram.size + 500 * CALL) or (alpha == before).all():
            raise NoOptimum("budget")
    return Guess(np.array([best_intercept(sign, margins)]), alpha), margins


@dataclass(frozen=True, eq=False)
class Dual:
    """The problem in terms of the alphas. Margins here leave out b."""

    x: Array
    sign: Array
    C: float
    kernel: Kernel
    budget: Budget

    def margins(self, points: Indices, alpha: Array) -> Array:
        support = np.flatnonzero(alpha)
        self.budget.spend(10 * len(points) * len(support))
        centres, heights = self.x[support], (alpha * self.sign)[support]
        return self.sign[points] * weighted_sum(self.kernel.gram, self.x[points], centres, heights)

    def with_b(self, margins: Array) -> Array:
        return margins + self.sign * best_intercept(self.sign, margins)

    def broken(self, alpha: Array, margins: Array) -> Mask:
        """The points that break the KKT conditions by more than rounding."""
        return kkt_violation(alpha, self.with_b(margins), self.C) > 3e-8 + 1e-15 * alpha.sum()

    def working_set(self, alpha: Array, margins: Array) -> Indices:
        """The undecided points, and a sample of those whose s·alpha most wants to rise or fall."""
        if len(alpha) <= ONE_ROUND:
            return np.arange(len(alpha))
        chosen, broken = (alpha > 0) & (alpha < self.C), self.broken(alpha, margins)
        count, error = max(60, int(chosen.sum()) * 2 // 3), self.sign * (margins - 1)
        for way in (1, -1):
            has_room = np.where(way * self.sign > 0, alpha < self.C, alpha > 0)
            movable = np.flatnonzero(has_room & ~chosen)
            keenest = movable[np.argsort(way * error[movable])]
            # The very worst are neighbours that one alpha would cure, so spread the sample out.
            stride = max(1, int(broken[movable].sum()) // (2 * count))
            chosen[keenest[::stride][:count]] = True
        return np.flatnonzero(chosen)

    def form(self, chosen: Indices, alpha: Array, margins: Array) -> KernelForm:
        """The problem for the chosen points alone, given their exact margins."""
        x, s, own = self.x[chosen], self.sign[chosen], alpha[chosen]
        gram = self.kernel.gram(x, x) * s * s[:, None]
        return KernelForm(gram, s, margins - gram @ own, s.dot(own) - self.sign.dot(alpha))


def _head_start(dual: Dual, gamma: float) -> tuple[Array, Array] | None:
    """Alphas that are probably the best, and their margins, if those come cheaply."""
    x, sign, C, everyone = dual.x, dual.sign, dual.C, np.arange(len(dual.x))
    if x.shape[1] == 1 and np.ptp(x) * gamma**0.5 <= SHORT_LINE:
        alpha = solve_by_features(centred(dual.kernel.expand(x)[1], sign), C).alpha
        return alpha, dual.margins(everyone, alpha)
    if rough := RoughKernel.of(x, gamma):
        guess = scout(rough, sign, C, dual.budget)
        return None if guess is None else _polish(dual, rough, guess)
    if len(x) <= ONE_NARROW_ROUND:
        zeros = np.zeros(len(x))
        form = dual.form(everyone, zeros, zeros)
        alpha = _solve_round(form, C, Guess(np.zeros(1), zeros), dual.budget).alpha
        return alpha, form.gram @ alpha
    return None


def _polish(dual: Dual, rough: RoughKernel, rough_alpha: Array) -> tuple[Array, Array]:
    """Make rough alphas exact, by one small round with the true kernel."""
    sign, C, alpha = dual.sign, dual.C, rough_alpha.copy()
    margins = sign * rough.scores(rough.weights(alpha * sign))
    b, free = best_intercept(sign, margins), (alpha > 0) & (alpha < C)
    distance = np.where(free, 0.0, np.abs(margins + sign * b - 1))
    chosen = nearest(distance, int(free.sum()) + SPARE)
    form = dual.form(chosen, alpha, dual.margins(chosen, alpha))
    guess = Guess(np.array([b]), alpha[chosen])
    settled = _one_at_a_time(form, C, guess, dual.budget)
    alpha[chosen] = (settled or _solve_round(form, C, guess, dual.budget)).alpha

    # A point that is safely beyond the margin needs no more digits, unless more rounds follow.
    change = (alpha - rough_alpha)[chosen]
    moved = abs(change @ form.gram @ change) ** 0.5  # |Δw|, which no margin's change exceeds
    doubt = rough.ERROR * rough_alpha.sum() + moved
    safe = (alpha == 0) & (margins + sign * b > 1 + 2 * doubt)  # b is in doubt too
    margins[~safe] = dual.margins(np.flatnonzero(~safe), alpha)
    if dual.broken(alpha, margins).any():
        margins[safe] = dual.margins(np.flatnonzero(safe), alpha)
    return alpha, margins


def _one_at_a_time(form: KernelForm, C: float, guess: Guess, budget: Budget) -> Guess | None:
    """The active-set method, for a guess that is nearly right. Move towards the margin until an
    alpha meets 0 or C, which then stays there. On arriving, free the worst violator."""
    free = (guess.alpha > 0) & (guess.alpha < C)
    for _ in range(MOST_SWAPS):
        if not free.any() or not budget.spend(form.work(int(free.sum()))):
            break
        aim = form.pin(guess, free)
        bounded, change = aim.alpha.clip(0, C), aim.alpha - guess.alpha
        if len(past := np.flatnonzero(bounded != aim.alpha)):
            shares = (bounded - guess.alpha)[past] / change[past]
            first, alpha = past[shares.argmin()], guess.alpha + shares.min() * change
            alpha[first], free[first] = bounded[first], False
            guess = Guess(guess.u, alpha.clip(0, C))
            continue
        guess, violation = aim, kkt_violation(aim.alpha, form.margins(aim), C)
        if violation.max() <= MARGIN_TOLERANCE + form.rounding(aim):
            return aim
        free[violation.argmax()] = True
    return None


def _solve_round(form: KernelForm, C: float, guess: Guess, budget: Budget) -> Guess:
    """Damped Newton steps usually find the free points quickly. The interior-point method is
    slower, but always does."""
    free = np.ones(len(guess.alpha), dtype=bool)
    for count in range(20):
        if not free.any() or not budget.spend(form.work(int(free.sum()))):
            break
        pulled = form.pull(guess, free, damping=0.55**count / C)
        guess = Guess(pulled.u, pulled.alpha.clip(0, C))
        wrong = kkt_violation(guess.alpha, form.margins(pulled), C) > MARGIN_TOLERANCE
        before, free = free, np.where(free, pulled.alpha == guess.alpha, wrong)
        changes = np.count_nonzero(before != free)
        if changes <= 1 and count > 3 and (exact := settle(form, C, guess, free, budget)):
            return exact
        if count > 3 and changes > np.count_nonzero(before):
            break
    return minimise_hinge(form, C, budget)
