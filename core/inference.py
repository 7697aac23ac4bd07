"""How sure a logistic regression is of its weights: the table that R and statsmodels print.

Near the maximum of the likelihood, the estimate of θ is about normal, with covariance H⁻¹, where
    H = Σ c h (1 - h) (1, φ) (1, φ)ᵀ
is the curvature there. Every test and interval here is Wald's, and rests on that.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Array
from .fits import Optimum
from .limits import MAX_WEIGHT
from .linalg import blocks
from .losses import softmax
from .multiclass import MulticlassOptimum
from .training_set import TrainingSet

Z_95 = 1.959963984540054  # 95% of a normal distribution is within this many standard deviations

_MESSAGES = {
    "svm": "An SVM has no likelihood, and so no standard errors.",
    "kernel": "A kernel has no weights in the data's own units, and so no standard errors.",
    "penalty": "A penalty pulls the weights towards 0 on purpose, so standard errors would "
    "mislead. Set it to 0 to get them.",
    "balanced": "Balancing counts cases that were never seen, so standard errors would mislead. "
    "Turn it off to get them.",
    "collinear": "The features are collinear: other weights fit just as well, so there are no "
    "standard errors.",
    "parts": "Each class against the rest is a model of its own: ask about one of best.parts.",
}


class NoStandardErrors(ValueError):
    """`reason` is "svm", "kernel", "penalty", "balanced", "collinear" or "parts"."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _MESSAGES[self.reason]


@dataclass(frozen=True, eq=False)
class Coefficients:
    """An entry for b and then for each w, in the data's own units.

    A softmax has a row of them for each of `classes`: its log-odds against the baseline class.
    """

    names: tuple[str, ...]
    classes: NDArray[Any]  # all but the baseline
    deviance: float  # -2 log-likelihood
    null_deviance: float  # the same for b alone
    aic: float
    _data: TrainingSet
    _theta: Array  # in the units that the model sees
    _root: Array  # theta's covariance is root rootᵀ

    @property
    def estimate(self) -> Array:
        return self._theta @ self._to_raw.T

    @property
    def se(self) -> Array:
        return np.linalg.norm(self._to_raw @ self._root, axis=-1)

    @property
    def z(self) -> Array:
        return self.estimate / self.se

    @property
    def p(self) -> Array:
        """The chance of a z at least this far from 0, if the true weight were 0."""
        return np.vectorize(math.erfc)(np.abs(self.z) / math.sqrt(2))

    @property
    def interval(self) -> Array:
        """The low and high ends of each estimate's 95% interval, along the last axis."""
        return self.estimate[..., None] + Z_95 * self.se[..., None] * [-1, 1]

    @property
    def odds_ratio(self) -> Array:
        """What one more unit of a feature multiplies the odds by. For b, the odds at x = 0."""
        with np.errstate(over="ignore"):
            return np.exp(self.estimate)

    @property
    def odds_interval(self) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self.interval)

    def log_odds(self, x: ArrayLike) -> tuple[Array, Array]:
        """The estimate at each point, and its standard error."""
        rows = self._data.design(x)
        return self._theta @ rows.T, np.linalg.norm(rows @ self._root, axis=-1)

    def of_class(self, label: object) -> "Coefficients":
        """One row of a softmax's table."""
        if self._theta.ndim == 1 or label not in self.classes.tolist():
            raise ValueError(f"This table has no row for a class {label!r}.")
        k = self.classes.tolist().index(label)
        return replace(self, classes=self.classes[[k]], _theta=self._theta[k], _root=self._root[k])

    @property
    def _to_raw(self) -> Array:
        """Undoing the standardising is linear, so it is a matrix."""
        return np.array([self._data.unstandardise(it) for it in np.eye(len(self.names))]).T

    def __repr__(self) -> str:
        return f"Coefficients(names={self.names}, estimate={self.estimate}, se={self.se})"


def coefficients(best: Optimum | MulticlassOptimum, baseline: object = None) -> Coefficients:
    """The table of an unpenalised logistic regression. Raises NoStandardErrors for any other fit.

    The odds are against the class `baseline`, which is the first by default.
    """
    if not isinstance(best, Optimum | MulticlassOptimum):
        raise ValueError("coefficients needs an exact optimum: core.solve(...), or a run's best.")
    if reason := _obstacle(best):
        raise NoStandardErrors(reason)
    data, labels = best.data, best.classes.tolist()
    if baseline is not None and baseline not in labels:
        raise ValueError(f"baseline must be one of {labels}, not {baseline!r}.")
    base = 0 if baseline is None else labels.index(baseline)
    others = np.arange(len(labels)) != base

    # Two classes are a softmax whose first score is 0.
    thetas = best.theta if data.multiclass else np.array([np.zeros_like(best.theta), best.theta])
    theta = (thetas - thetas[base])[others]
    root = _covariance_root(data, softmax(thetas @ data.phi.T), others).reshape(*theta.shape, -1)

    counted = data.weights > 0
    totals = np.bincount(data.labels[counted], data.weights[counted])
    null_deviance = float(-2 * totals @ np.log(totals / totals.sum()))
    deviance = -2 * best.objective
    aic = deviance + 2 * theta.size
    if not data.multiclass:
        theta, root = theta[0], root[0]
    names = ("b", *map(str, data.columns if data.columns and data.features.linear else data.names))
    classes = best.classes[others]
    return Coefficients(names, classes, deviance, null_deviance, aic, data, theta, root)


def _obstacle(best: Optimum | MulticlassOptimum) -> str | None:
    model, data = best.model, best.data
    obstacles = {
        "svm": not model.has_probability,
        "kernel": model.features.kernel,
        "penalty": model.penalty_weight or model.l1,
        "balanced": not np.allclose(data.weights, data.copies, rtol=1e-12, atol=0),
        "collinear": best.collinear,
        "parts": data.multiclass and model.multiclass != "softmax",
    }
    return next((reason for reason, holds in obstacles.items() if holds), None)


def _covariance_root(data: TrainingSet, h: Array, others: NDArray[np.bool_]) -> Array:
    """R⁻¹, where H = AᵀA and A = QR. Forming H itself would lose twice as many digits.

    A has a row for each point and each class k that it might have had: the gradient of log hₖ,
    which is (yₖ - h) (1, φ), times √(c hₖ).
    """
    size = data.phi.shape[1] * (len(h) - 1)
    triangle = np.zeros((0, size))
    for some in blocks(len(data.phi), len(h)):
        residuals = np.eye(len(h))[:, None, others] - h[others, some].T  # [k, point, score]
        scaled = residuals * np.sqrt(data.weights[some] * h[:, some])[..., None]
        rows = (scaled[..., None] * data.phi[some, None, :]).reshape(-1, size)
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, rows]), mode="r"))
    return np.linalg.inv(triangle)


def bootstrap_weights(copies: ArrayLike, samples: int = 20, seed: int = 0) -> Iterator[Array]:
    """How often each point is drawn, when as many cases as there are are drawn with replacement."""
    weights, random = np.asarray(copies, dtype=float), np.random.default_rng(seed)
    cases = max(round(weights.sum()), 1)
    for _ in range(samples):
        yield np.minimum(random.multinomial(cases, weights / weights.sum()), MAX_WEIGHT)
