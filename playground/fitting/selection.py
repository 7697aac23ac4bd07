"""The many fits behind a choice of settings. They are cached, and done a few at each request."""

import math
from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from threading import Lock
from time import perf_counter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import core
from core.folds import cases
from core.progress import report
from core.validation import with_settings

from ..aliases import Floats, Integers
from ..scene.varying import four_values, gamma_shift, swept, varied
from ..text.names import brief
from .cache import BoundedCache
from .trained import Trained

WORK_SECONDS = 0.04  # in one request, which ends with the fit that passes this
BYTES_AT_WORK = 16  # for each pair of points, while kernel matrices or features are kept
MOST_BYTES_AT_WORK = 60_000_000


class Fits(Protocol):
    @property
    def progress(self) -> float: ...

    def fit_next(self) -> None: ...


Work = TypeVar("Work", bound=Fits)


class Shared(Generic[Work]):
    """Visitors who look at the same scene take turns at its fits."""

    def __init__(self, work: Work, points: int) -> None:
        self.work, self._points, self._lock = work, points, Lock()

    @property
    def size(self) -> int:
        at_work = min(BYTES_AT_WORK * self._points**2, MOST_BYTES_AT_WORK)
        return 300 * self._points + at_work * (0 < self.work.progress < 1)

    def advanced(self, seconds: float) -> Work:
        deadline = perf_counter() + seconds
        while self.work.progress < 1 and perf_counter() < deadline:
            if self._lock.acquire(timeout=WORK_SECONDS):
                try:
                    self.work.fit_next()
                finally:
                    self._lock.release()
            report(self.work.progress)
        return self.work


class Sample(NamedTuple):
    """The points that train. Test points take no part."""

    x: Floats
    y: Integers
    weights: Floats
    standardise: bool

    @classmethod
    def of(cls, trained: Trained) -> "Sample":
        points, rows = trained.scene.points, trained.training
        standardise = trained.scene.method.standardise
        return cls(points.x[rows], points.y[rows], trained.cases.trained[rows], standardise)


class Comparison:
    """The exact optimum, or why there is none, at each of a few values of one setting."""

    def __init__(self, model: core.Model, key: str, values: list[Any], sample: Sample) -> None:
        self.model, self.key, self.values, self._sample = model, key, values, sample
        self.fits: list[Any] = []

    @property
    def progress(self) -> float:
        return len(self.fits) / len(self.values)

    def fit_next(self) -> None:
        x, y, weights, standardise = self._sample
        for value in self.values[len(self.fits) :][:1]:
            model = with_settings(self.model, {self.key: value})
            try:
                self.fits.append(core.solve(model, x, y, weights=weights, standardise=standardise))
            except core.NoOptimum as failure:
                self.fits.append(core.NoOptimum(*failure.args))  # with no traceback


_shared = BoundedCache[Shared[Any]](entries=48, weight=130_000_000, weigh=lambda it: it.size)


def validation(trained: Trained, whole: bool = False) -> tuple[core.Model, core.Grid]:
    """As far as it has got, or the `whole`. Raises ValueError, in words for the person."""
    scene, sample = trained.scene, Sample.of(trained)
    key, model = varied(scene.method, scene.display.vary, with_map=True)
    values, folds = (
        swept(key, model, gamma_shift(sample.x, sample.standardise)),
        scene.display.folds,
    )
    _require_enough(trained, sample, folds)

    def begin() -> core.Grid:
        x, y, weights, standardise = sample
        seed = scene.split.seed
        return core.Grid(
            model, x, y, folds, weights=weights, standardise=standardise, seed=seed, **values
        )

    shared = _cached(sample, model, values, (folds, scene.split.seed), begin)
    return model, shared.advanced(math.inf if whole else WORK_SECONDS * trained.idle)


def comparison(trained: Trained) -> Comparison:
    scene, sample = trained.scene, Sample.of(trained)
    key, model = varied(scene.method, scene.display.vary, with_map=False)
    values = four_values(key, gamma_shift(sample.x, sample.standardise))
    begin = partial(Comparison, model, key, values, sample)
    return _cached(sample, model, {key: values}, (), begin).advanced(WORK_SECONDS * trained.idle)


def _cached(
    sample: Sample,
    model: core.Model,
    values: dict[str, list[Any]],
    more: tuple[int, ...],
    begin: Callable[[], Work],
) -> Shared[Work]:
    """The key leaves out the varied settings' own values, so sweeping them restarts nothing."""
    x, y, weights, standardise = sample
    neutral = with_settings(model, {key: each[0] for key, each in values.items()})
    recipe = repr((neutral, values, more, standardise, x.shape)).encode()
    key = blake2b(recipe + x.tobytes() + y.tobytes() + weights.tobytes(), digest_size=12)
    return _shared.get(key.hexdigest(), lambda: Shared(begin(), len(y)))


def _require_enough(trained: Trained, sample: Sample, folds: int) -> None:
    counts = {label: cases(sample.weights[sample.y == label]).sum() for label in trained.fitted}
    label = min(counts, key=lambda it: counts[it])
    if (count := int(counts[label])) < folds:
        name = brief(trained.scene.points.classes[label])
        raise ValueError(
            f"{folds} folds need at least {folds} training points of each class, and “{name}” has "
            f"{count:g}. Add more points{f', or lower Folds to {count:g}' * (count > 1)}."
        )
