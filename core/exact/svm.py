"""The exact SVM. An interior-point method finds which points lie on the margin, and one linear
solve then puts them exactly there.

At the optimum, w = sum(alpha s phi) and sum(alpha s) = 0, and each margin m meets the KKT
conditions:
    m + slack - surplus = 1
    alpha * surplus = 0           a point beyond the margin has alpha = 0
    (C - alpha) * slack = 0       a point inside it has alpha = C
"""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Array, Mask
from ..work import Budget
from .failure import NoOptimum

MARGIN_TOLERANCE = 1e-9  # how far an exact answer's margins may break the KKT conditions
MOST_STEPS = 200  # the interior-point method usually needs 10 to 20


class Guess(NamedTuple):
    u: Array  # b, then the weights if the form has any
    alpha: Array


class Form(Protocol):
    """The linear algebra of one way to write the problem: by features, or by a kernel."""

    @property
    def shape(self) -> tuple[int, int]:
        """The lengths of alpha and of u."""

    def work(self, count: int) -> float:
        """The cost of a linear solve that involves this many points."""

    def margins(self, guess: Guess) -> Array: ...

    def rounding(self, guess: Guess) -> float:
        """The error that floating point can leave in a margin."""

    def penalty(self, guess: Guess, margins: Array) -> float:
        """|w|² / 2."""

    def newton(self, guess: Guess, weights: Array) -> Callable[[Array], Guess]:
        """target -> the changes with  Δalpha / weights + Δm = target  that balance w and b."""

    def pin(self, guess: Guess, free: Mask) -> Guess:
        """Change the free alphas so that their points have a margin of 1."""

    def imbalance(self, guess: Guess) -> Array:
        """Zero when sum(alpha s) = 0 and w = sum(alpha s phi)."""


def minimise_hinge(form: Form, C: float, budget: Budget) -> Guess:
    near_enough = None
    before: Array = np.ones((4, form.shape[0]))
    for count, (guess, state, gap) in enumerate(_interior_points(form, C)):
        if not budget.spend(form.work(form.shape[0])) or count > MOST_STEPS:
            break
        if gap < 1e-4:
            # In each product, the factor that shrinks faster is the one bound for 0.
            shrinkage = state / before
            zero, full = shrinkage[:2] < shrinkage[2:]
            rounded = Guess(guess.u, np.where(zero, 0.0, np.where(full, C, guess.alpha)))
            if exact := settle(form, C, rounded, ~(zero | full), budget):
                return exact
            # Where rounding defeats that, keep an answer that passes the same test less strictly.
            if is_optimal(form, C, rounded, 1e-8, 1e-8):
                near_enough = rounded
            if gap < 1e-20:
                break
        before = state.copy()
    if near_enough is None:
        raise NoOptimum("budget")
    return near_enough


def settle(form: Form, C: float, guess: Guess, free: Mask, budget: Budget) -> Guess | None:
    """Pin the free points to the margin, and correct the choice of them until the KKT
    conditions hold. None if they do not hold soon."""
    faults = np.inf
    for _ in range(4):
        if not budget.spend(form.work(int(free.sum()))):
            break
        try:
            pinned = form.pin(guess, free)
        except np.linalg.LinAlgError:
            break
        alpha, margins = pinned.alpha, form.margins(pinned)
        # A free alpha balances all the others, so it inherits the rounding in their sum.
        tiny = 1e-13 * min(C, np.abs(alpha).max()) + 1e-14 * guess.alpha.sum()
        escaped = (alpha < -tiny) | (alpha > C + tiny)
        alpha = np.where(alpha <= tiny, 0.0, np.where(alpha >= C - tiny, C, alpha))
        guess = Guess(pinned.u, alpha)
        wrong = kkt_violation(alpha, margins, C) > MARGIN_TOLERANCE + form.rounding(pinned)
        before, faults = faults, int((escaped | wrong).sum())
        if not faults:
            return guess if _balanced(form, guess, 1e-10) else None
        if faults >= before:
            break
        free = (free & ~escaped) | wrong
    return None


def is_optimal(form: Form, C: float, guess: Guess, violation: float, imbalance: float) -> bool:
    """Do the KKT conditions hold, to these tolerances?"""
    worst = kkt_violation(guess.alpha, form.margins(guess), C).max()
    return worst < violation + form.rounding(guess) and _balanced(form, guess, imbalance)


def _balanced(form: Form, guess: Guess, tolerance: float) -> bool:
    imbalance, total = form.imbalance(guess), guess.alpha.sum()
    duality_gap = abs(imbalance @ guess.u)
    return np.abs(imbalance).max() <= tolerance * total and duality_gap <= 1e-7 * total


def kkt_violation(alpha: Array, margins: Array, C: float) -> Array:
    """How far each margin is on the wrong side of 1 for its alpha."""
    return np.maximum((margins - 1) * (alpha > 0), (1 - margins) * (alpha < C))


def best_intercept(sign: Array, margins_without_b: Array) -> float:
    """The b with the least hinge loss; the midpoint, where a whole interval ties."""
    return middle_bend(sign * (1 - margins_without_b), np.count_nonzero(sign > 0))


def middle_bend(bends: Array, positives: int | np.integer) -> float:
    """Each point's hinge bends at one value of b, and each bend raises the slope by 1 from
    -(the number of positives). So the floor lies between two neighbouring bends."""
    bends = np.sort(bends)
    return (bends.item(positives - 1) + bends.item(positives)) / 2


def _interior_points(form: Form, C: float) -> Iterator[tuple[Guess, Array, float]]:
    """Mehrotra's predictor-corrector method: Newton steps that shrink both products towards 0."""
    n, width = form.shape
    state, change = np.empty((2, 4, n))  # rows: alpha, C - alpha, surplus, slack
    prices, distances = state[:2], state[2:]
    prices[:], distances[:] = C / 2, 2.0
    surplus, slack = distances
    guess, unbalanced = Guess(np.zeros(width), prices[0]), 1.0
    for taken in itertools.count():
        margins, products = form.margins(guess), np.vdot(prices, distances)
        objective = abs(form.penalty(guess, margins)) + C * slack.sum()
        yield guess, state, max(products / objective, unbalanced)

        ratios = distances / prices
        solve = form.newton(guess, 1 / (ratios[0] + ratios[1]))
        shortfall = 1 - margins - slack + surplus
        wanted = -distances  # the predictor aims straight at products of 0
        # Bold steps now and then go round in circles, so a long solve mixes in plain ones.
        cautious = taken > 20 and taken % 3 == 0
        for predicting in (True, False):
            step, change[0] = solve(shortfall + wanted[0] - wanted[1])
            np.negative(change[0], out=change[1])
            np.subtract(wanted, ratios * change[:2], out=change[2:])
            # Stop short of the point where any of them would reach 0.
            reach = 1 / max(1.0, -(change / state).min() / (0.8 if cautious else 0.995))
            if predicting:
                # The corrector aims lower the further the predictor got, and allows for its error.
                error = change[:2] * change[2:]
                left = 1 - reach + reach**2 * error.sum() / products
                aim = 0.3 * products / (2 * n) if cautious else left**3 * products / (2 * n) - error
                wanted = aim / prices - distances
        state += reach * change
        guess = Guess(guess.u + reach * step, prices[0])
        unbalanced *= 1 - reach
