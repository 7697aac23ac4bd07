"""The exact SVM for a kernel with too many features to write down.

Most alphas end at 0 or C. So each round solves exactly for the undecided points and some that
break the KKT conditions, holding the others still, until no point breaks them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask
from ..linalg import Kernel, weighted_sum
from ..work import CALL, MATMUL, Budget
from .failure import NoOptimum
from .svm import Guess, best_intercept, kkt_violation, minimise_hinge, settle

HARD_C = 1e10  # with alphas past this, rounding swamps the margins
LARGEST_ROUND = 3000  # points; bounds the memory


def solve_by_kernel(kernel: Kernel, x: Array, sign: Array, C: float) -> tuple[Guess, Array]:
    """b and the alphas, and each point's margin without b."""
    price, budget = C if np.inf > C else HARD_C, Budget(1.4e10)
    alpha, margins = np.zeros(len(x)), np.zeros(len(x))
    while True:
        b = best_intercept(sign, margins)
        violation = kkt_violation(alpha, margins + sign * b, price)
        broken = violation > 3e-8 + 1e-15 * alpha.sum()
        if not broken.any():
            return Guess(np.array([b]), alpha), margins

        chosen = _working_set(alpha, sign, sign * (margins - 1), price, broken)
        if len(chosen) > LARGEST_ROUND:
            raise NoOptimum("budget")
        s, old = sign[chosen], alpha[chosen]
        gram = kernel(x[chosen], x[chosen]) * s * s[:, None]
        form = KernelForm(gram, s, margins[chosen] - gram @ old, s.dot(old) - sign.dot(alpha))
        alpha[chosen] = _solve_round(form, price, Guess(np.array([b]), old), budget).alpha
        if price < C and alpha.max() > price / 2:
            raise NoOptimum("inseparable")

        moved = alpha[chosen] != old
        heights = (s * (alpha[chosen] - old))[moved]
        margins += sign * weighted_sum(kernel, x, x[chosen[moved]], heights)
        work = 10 * (len(x) * len(heights) + gram.size) + 500 * CALL
        if not budget.spend(work) or not moved.any():
            raise NoOptimum("budget")


def _solve_round(form: "KernelForm", C: float, guess: Guess, budget: Budget) -> Guess:
    """Damped Newton steps usually find the free points quickly. The interior-point method is
    slower, but always does."""
    free = np.ones(len(guess.alpha), dtype=bool)
    for count in range(20):
        if not free.any() or not budget.spend(form.work(int(free.sum()))):
            break
        pulled = form.pull(guess, free, damping=0.55**count / C)
        guess = Guess(pulled.u, pulled.alpha.clip(0, C))
        wrong = kkt_violation(guess.alpha, form.margins(pulled), C) > 1e-9
        before, free = free, np.where(free, pulled.alpha == guess.alpha, wrong)
        changes = np.count_nonzero(before != free)
        if changes <= 1 and count > 3 and (exact := settle(form, C, guess, free, budget)):
            return exact
        if count > 3 and changes > np.count_nonzero(before):
            break
    return minimise_hinge(form, C, budget)


def _working_set(alpha: Array, sign: Array, error: Array, C: float, broken: Mask) -> Indices:
    """The undecided points, and a sample of those whose s·alpha most wants to rise or fall."""
    chosen = (alpha > 0) & (alpha < C)
    if len(alpha) <= 256:
        return np.arange(len(alpha))
    count = max(60, int(chosen.sum()) * 2 // 3)
    for way in (1, -1):
        movable = np.flatnonzero(np.where(way * sign > 0, alpha < C, alpha > 0) & ~chosen)
        keenest = movable[np.argsort(way * error[movable], kind="stable")]
        # The very worst are neighbours that one alpha would cure, so spread the sample out.
        stride = max(1, int(broken[movable].sum()) // (2 * count))
        chosen[keenest[::stride][:count]] = True
    return np.flatnonzero(chosen)


@dataclass(frozen=True, eq=False)
class KernelForm:
    gram: Array  # s_i s_j k(x_i, x_j)
    sign: Array
    offset: Array  # what the points held still add to each margin
    balance: float  # the sum(alpha s) that they leave to these points

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.sign), 1

    def work(self, count: int) -> float:
        return MATMUL * count**3 * 2 / 3 + 20 * count**2 + 60 * CALL

    def margins(self, guess: Guess) -> Array:
        return self.gram @ guess.alpha + self.offset + self.sign * guess.u

    def rounding(self, guess: Guess) -> float:
        return 2e-16 * guess.alpha.sum()

    def penalty(self, guess: Guess, margins: Array) -> float:
        return guess.alpha.sum() / 2  # what it comes to, if no point has slack

    def newton(self, guess: Guess, weights: Array) -> Callable[[Array], Guess]:
        return self._system(guess, self.gram, self.sign, 1 / weights)

    def pull(self, guess: Guess, free: Mask, damping: float) -> Guess:
        """Move the free points towards the margin; with no damping, onto it."""
        solve = self._system(guess, self.gram[free].compress(free, 1), self.sign[free], damping)
        step, change = solve(1 - self.margins(guess)[free])
        alpha = guess.alpha.copy()
        alpha[free] += change
        return Guess(guess.u + step, alpha)

    def pin(self, guess: Guess, free: Mask) -> Guess:
        return self.pull(guess, free, 0.0) if free.any() else guess

    def imbalance(self, guess: Guess) -> Array:
        return np.array([self.sign @ guess.alpha - self.balance])

    def _system(
        self, guess: Guess, gram: Array, sign: Array, give: Array | float
    ) -> Callable[[Array], Guess]:
        """Solves  (gram + give) Δalpha + s Δb = target,  while restoring the balance."""
        n = len(sign)
        matrix = np.empty((n + 1, n + 1))
        matrix[:n, :n], matrix[n, :n], matrix[:n, n], matrix[n, n] = gram, sign, sign, 0.0
        matrix.ravel()[: -1 : n + 2] += give + 2e-15 * n  # the nudge copes with repeated points
        owed = -self.imbalance(guess)

        def changes(target: Array) -> Guess:
            solution = np.linalg.solve(matrix.T, np.append(target, owed))
            return Guess(solution[n:], solution[:n])

        return changes
