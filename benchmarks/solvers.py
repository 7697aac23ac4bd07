"""Speed, convergence and memory of `core`, as Markdown tables: python -m benchmarks.solvers"""

import math
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.datasets import make_circles, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import core
from benchmarks.report import Row, print_table
from tests.core.scenes import clicked, drawn

SEED = 9100  # no constant in core was tuned on seeds from here on
SHAPES = "overlap", "imbalanced", "blobs", "moons", "circles", "xor", "spirals", "overlap1d"
SIZES = 20, 200, 2000, 20_000


def points(key: str, n: int, seed: int = SEED) -> tuple[np.ndarray, np.ndarray]:
    return core.DATASETS[key].make(n=n, seed=seed)


def kernel_scenes(n: int, seed: int) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """The built-in shapes, then some of unit scale, whose Gram matrices have a far lower rank."""
    for key in SHAPES:
        yield key, *points(key, n, seed)
    for key in ("overlap", "xor", "spirals"):
        x, y = points(key, n, seed)
        yield f"{key}, standardised", (x - x.mean(axis=0)) / x.std(axis=0), y
    for make, noise in product((make_moons, make_circles), (0.1, 0.25, 0.4)):
        x, y = make(n, noise=noise, random_state=seed)
        yield f"`{make.__name__}`, noise {noise}", x, y
    random, y = np.random.RandomState(seed), np.arange(n) % 2
    yield "Gaussian blobs, sd 1", random.normal(size=(n, 2)) + 1.5 * y[:, None], y
    x, flipped = random.uniform(-2, 2, (n, 2)), random.rand(n) < 0.1
    yield "uniform, 10% of labels flipped", x, ((x.prod(axis=1) > 0) ^ flipped).astype(int)


def milliseconds(work: Callable[[], object], patience: float = 0.2) -> float:
    """The median of as many runs as fit in `patience` seconds."""
    times: list[float] = []
    while sum(times) < patience:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * float(np.median(times))


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def versus(name: str, ours: float, baseline: str, theirs: float, target: int) -> Row:
    return [name, f"{ours:.1f}", baseline, f"{theirs:.1f}", f"{theirs / ours:.1f}x", f"{target}x"]


def fastest_logistic(x: np.ndarray, y: np.ndarray) -> tuple[float, str]:
    """scikit-learn's quickest solver and tolerance that gets the objective right to 1e-9."""
    best, timings = core.solve(core.Logistic(1), x, y), []
    for solver in ("lbfgs", "newton-cholesky", "newton-cg"):
        for tol in (1e-4, 1e-6, 1e-8, 1e-10):
            fit = LogisticRegression(solver=solver, tol=tol).fit(x, y)
            reached = best.problem.objective(np.r_[fit.intercept_, fit.coef_[0]])
            if math.isclose(reached, best.objective, rel_tol=1e-9):
                timings.append((milliseconds(partial(fit.fit, x, y)), solver))
                break
    return min(timings)


def exact_solvers() -> Iterator[Row]:
    yield ["Work", "Ours, ms", "Baseline", "Baseline, ms", "Speed-up", "Target"]
    for n, target in ((200, 1), (2000, 5), (20_000, 50)):
        x, y = points("overlap", n)
        ours = milliseconds(partial(core.solve, core.SVM(), x, y))
        theirs = milliseconds(partial(SVC(kernel="linear").fit, x, y))
        yield versus(f"Linear SVM, {n:,} points", ours, "SVC", theirs, target)
    for n in SIZES:
        x, y = points("overlap", n)
        ours = milliseconds(partial(core.solve, core.Logistic(1), x, y))
        theirs, solver = fastest_logistic(x, y)
        yield versus(f"Logistic, {n:,} points", ours, solver, theirs, 2)


def kernel_solver() -> Iterator[Row]:
    yield ["RBF SVM, 2,000 points", "γ", "Ours, ms", "SVC, ms", "Speed-up", "Over 5 seeds"]
    for seeds in zip(*(kernel_scenes(2000, SEED + k) for k in range(5)), strict=True):
        name = seeds[0][0]
        for gamma in (0.1, 1, 10, 100) if name == "overlap" else (1,):
            ours, theirs = np.transpose([kernel_times(x, y, gamma) for _, x, y in seeds])
            ratios = theirs / ours
            times = (f"{np.median(each):.1f}" for each in (ours, theirs))
            spread = f"{ratios.min():.1f}x to {ratios.max():.1f}x"
            yield [name, f"{gamma:g}", *times, f"{np.median(ratios):.1f}x", spread]


def kernel_times(x: np.ndarray, y: np.ndarray, gamma: float) -> tuple[float, float]:
    ours = partial(core.solve, core.SVM(10, core.RBF(gamma)), x, y)
    return milliseconds(ours, 0.1), milliseconds(partial(SVC(C=10, gamma=gamma).fit, x, y), 0.1)


def scaling() -> Iterator[Row]:
    yield ["From 2,000 points to 20,000 (target: at most 12x)", "Time", "Memory"]
    for model in core.MODELS.values():
        for features in (core.Linear(), core.Polynomial(3)):
            for function in (core.solve, core.train):
                small, large = (
                    partial(function, model(1, features), *points("overlap", n))
                    for n in (2000, 20_000)
                )
                yield [
                    f"{function.__name__}, {model.label}, {features.label.lower()}",
                    f"{milliseconds(large) / milliseconds(small):.1f}x",
                    f"{megabytes(large) / megabytes(small):.1f}x",
                ]


def training() -> Iterator[Row]:
    yield ["train(), ms (steps)", "Points", *(f.label for f in core.FEATURES.values())]
    for key, menu in core.OPTIMISERS.items():
        for optimiser, n in product(menu.values(), SIZES):
            models = [core.MODELS[key](1, features()) for features in core.FEATURES.values()]
            cells = [training_time(model, optimiser(), n) for model in models]
            yield [f"{models[0].label}: {optimiser.label}", f"{n:,}", *cells]


def training_time(model: core.Model, optimiser: core.Optimiser, n: int) -> str:
    if model.features.kernel and n > core.MAX_KERNEL_POINTS:
        return "past the limit"
    (x, y), lengths = points("overlap", n), []
    taken = milliseconds(lambda: lengths.append(len(core.train(model, x, y, optimiser))), 0.05)
    return f"{taken:,.1f} ({lengths[0] - 1:,})"


def convergence() -> Iterator[Row]:
    yield [
        "Default optimiser",
        "Scenes with an optimum",
        "Within 0.1%",
        "Within 1%",
        "Median steps",
    ]
    linear: list[core.Model] = [core.Logistic(0), core.Logistic(0.001)]
    linear += [core.SVM(C) for C in (0.001, 1, 100, 10_000, math.inf)]
    curved = [
        core.Polynomial(2),
        core.Polynomial(6),
        core.Lift(),
        core.PolynomialKernel(),
        core.RBF(),
    ]
    trials: list[tuple[core.Model, Callable[[int], Any], int]] = [
        (model, clicked, 200) for model in linear
    ]
    for features in curved:
        models = core.Logistic(0.1, features), core.SVM(1, features), core.SVM(100, features)
        trials += [(model, drawn, 40) for model in models]
    for model, scene, count in trials:
        runs = (core.train(model, *scene(SEED + k)) for k in range(count))
        gaps, steps = np.transpose([(run.gap(-1), len(run) - 1) for run in runs if run.best])
        shares = (f"{np.mean(gaps <= gap):.1%}" for gap in (0.001, 0.01))
        yield [f"`{model}`", str(len(gaps)), *shares, f"{np.median(steps):.0f}"]


def limits() -> Iterator[Row]:
    yield ["train() at the limits", "Points", "Seconds", "Peak MB", "Outcome"]
    for features in (core.Polynomial(6), core.RBF(1), core.RBF(100)):
        n = core.MAX_KERNEL_POINTS if features.kernel else core.MAX_POINTS
        for model in core.MODELS.values():
            yield at_the_limit(model(1, features), n)


def at_the_limit(model: core.Model, n: int) -> Row:
    runs, start = [], time.perf_counter()
    peak = megabytes(lambda: runs.append(core.train(model, *points("overlap", n))))
    seconds, run = time.perf_counter() - start, runs[0]
    outcome = f"no optimum: {run.no_optimum.reason}" if run.no_optimum else run.outcome(-1).value
    return [f"`{model}`", f"{n:,}", f"{seconds:.1f}", f"{peak:.0f}", outcome]


def main() -> None:
    for table in (exact_solvers, kernel_solver, scaling, training, convergence, limits):
        print_table(table())


if __name__ == "__main__":
    main()
