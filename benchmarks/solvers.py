"""Speed, convergence and memory of `core`, as Markdown tables: python -m benchmarks.solvers"""

import math
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

import numpy as np
from sklearn.datasets import make_circles, make_moons
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

import core
from benchmarks.report import Row, print_table
from tests.core.scenes import clicked, drawn

SEED = 9100  # no constant in core was tuned on seeds from here on
SEEDS = range(SEED, SEED + 5)
SHAPES = "overlap", "imbalanced", "blobs", "moons", "circles", "xor", "spirals", "overlap1d"
SIZES = 20, 200, 2000, 20_000
VERSUS = "Ours, ms", "scikit-learn, ms", "Speed-up", "Over 5 seeds"

Labelled = tuple[np.ndarray, np.ndarray]


def points(key: str, n: int, seed: int = SEED) -> Labelled:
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


def milliseconds(
    work: Callable[[], object],
    patience: float = 0.2,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """The median of as many runs as fit in `patience` seconds."""
    times: list[float] = []
    while sum(times) < patience:
        start = clock()
        work()
        times.append(clock() - start)
    return 1000 * float(np.median(times))


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def versus(
    model: core.Model,
    baseline: Callable[[np.ndarray, np.ndarray], float],
    scenes: Iterable[Labelled],
) -> Row:
    """The median times, then the median and the range of each scene's own ratio."""
    ours, theirs = np.transpose(
        [(milliseconds(partial(core.solve, model, *xy), 0.1), baseline(*xy)) for xy in scenes]
    )
    ratios = theirs / ours
    spread = f"{ratios.min():.1f}x to {ratios.max():.1f}x"
    return [
        f"{np.median(ours):.1f}",
        f"{np.median(theirs):.1f}",
        f"{np.median(ratios):.1f}x",
        spread,
    ]


def svc(x: np.ndarray, y: np.ndarray, **settings: object) -> float:
    return milliseconds(partial(SVC(**settings).fit, x, y), 0.1)


def svc_against_the_rest(x: np.ndarray, y: np.ndarray, **settings: object) -> float:
    return milliseconds(partial(OneVsRestClassifier(SVC(**settings)).fit, x, y), 0.1)


def fastest_logistic(x: np.ndarray, y: np.ndarray, multiclass: str = "softmax") -> float:
    """scikit-learn's quickest solver and tolerance that gets the objective right to 1e-9."""
    problem, timings = core.pose(core.Logistic(1, multiclass=multiclass), x, y), []
    for solver in ("lbfgs", "newton-cholesky", "newton-cg"):
        for tol in (1e-4, 1e-6, 1e-8, 1e-10):
            fit = LogisticRegression(solver=solver, tol=tol)
            fit = (OneVsRestClassifier(fit) if multiclass == "ovr" else fit).fit(x, y)
            parts = fit.estimators_ if multiclass == "ovr" else [fit]
            theta = np.vstack([np.c_[part.intercept_, part.coef_] for part in parts]).squeeze()
            if math.isclose(
                problem.fit(theta).objective, problem.optimum().objective, rel_tol=1e-9
            ):
                timings.append(milliseconds(partial(fit.fit, x, y), 0.1))
                break
    return min(timings)


def linear_solvers() -> Iterator[Row]:
    yield ["Exact, linear", "Points", "Shape", *VERSUS, "Target"]
    for model, baseline, targets in (
        (core.SVM(), partial(svc, kernel="linear"), {200: 1, 2000: 5, 20_000: 50}),
        (core.Logistic(1), fastest_logistic, dict.fromkeys(SIZES, 2)),
    ):
        for (n, target), key in product(targets.items(), ("overlap", "moons", "blobs")):
            scenes = (points(key, n, seed) for seed in SEEDS)
            yield [model.label, f"{n:,}", key, *versus(model, baseline, scenes), f"{target}x"]


def kernel_solver() -> Iterator[Row]:
    yield ["RBF SVM, 2,000 points", "γ", *VERSUS]
    for seeds in zip(*(kernel_scenes(2000, seed) for seed in SEEDS), strict=True):
        name, scenes = seeds[0][0], [(x, y) for _, x, y in seeds]
        for gamma in (0.1, 1, 10, 100, 1000) if name == "overlap" else (1,):
            model, baseline = core.SVM(10, core.RBF(gamma)), partial(svc, C=10, gamma=gamma)
            yield [name, f"{gamma:g}", *versus(model, baseline, scenes)]


def three_classes() -> Iterator[Row]:
    yield ["Exact, three classes, 200 points", "Features", *VERSUS, "Target"]
    scenes, rbf = [core.K_BLOBS.make(n=200, seed=seed) for seed in SEEDS], core.RBF()
    for model, baseline in (
        (core.Logistic(1), fastest_logistic),
        (core.Logistic(1, multiclass="ovr"), partial(fastest_logistic, multiclass="ovr")),
        (core.SVM(), partial(svc, kernel="linear")),
        (core.SVM(multiclass="ovr"), partial(svc_against_the_rest, kernel="linear")),
        (core.SVM(1, rbf), partial(svc, gamma=1)),
        (core.SVM(1, rbf, multiclass="ovr"), partial(svc_against_the_rest, gamma=1)),
    ):
        name, target = (
            f"{model.label}, {model.multiclass}",
            "2x" if model.features.linear else "20 ms",
        )
        yield [name, model.features.label, *versus(model, baseline, scenes), target]
    for multiclass in ("softmax", "ovr"):  # scikit-learn has no kernel logistic regression
        solve = partial(core.solve, core.Logistic(1, rbf, multiclass=multiclass))
        ours = np.median([milliseconds(partial(solve, *xy)) for xy in scenes])
        yield [f"Logistic regression, {multiclass}", rbf.label, f"{ours:.1f}", "", "", "", "20 ms"]


def cross_validation() -> Iterator[Row]:
    yield ["Five folds, processor time", "Points", "Shape", *VERSUS[:3], "Target"]
    C, gamma, l2 = np.logspace(-2, 3, 11), np.logspace(-2, 2, 9), np.logspace(3, -3, 13)
    for n, key in product((200, 1000), ("overlap", "moons")):
        (x, y), folds = points(key, n), np.random.RandomState(SEED).permutation(n) % 5
        shared = {"cv": PredefinedSplit(folds), "refit": False}
        for name, model, values, search in (
            (
                "RBF SVM, 11 × 9",
                core.SVM(features=core.RBF()),
                {"C": C, "gamma": gamma},
                GridSearchCV(SVC(), {"C": C, "gamma": gamma}, **shared),
            ),
            (
                "Logistic, 13 λ",
                core.Logistic(),
                {"l2": l2},
                LogisticRegressionCV(Cs=1 / l2, **shared),
            ),
        ):
            validate: Callable[..., object] = core.cross_validate
            ours = processor_time(partial(validate, model, x, y, folds, **values))
            theirs = processor_time(partial(search.fit, x, y))
            yield [
                name,
                f"{n:,}",
                key,
                f"{ours:.0f}",
                f"{theirs:.0f}",
                f"{theirs / ours:.1f}x",
                "2x",
            ]


def processor_time(work: Callable[[], object]) -> float:
    return milliseconds(work, clock=time.process_time)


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
        "Model",
        "Optimiser",
        "Scenes with an optimum",
        "Within 0.1%",
        "Within 1%",
        "Median steps",
    ]
    linear: list[core.Model] = [core.Logistic(0), core.Logistic(0.001)]
    linear += [core.SVM(C) for C in (0.001, 0.1, 1, 100, 10_000, math.inf)]
    curved = [
        core.Polynomial(2),
        core.Polynomial(6),
        core.Lift(),
        core.PolynomialKernel(),
        core.RBF(),
    ]
    trials: list[tuple[core.Model, Callable[[int], Labelled], int]] = [
        (model, clicked, 500) for model in linear
    ]
    for features in curved:
        models = core.Logistic(0.1, features), core.SVM(1, features), core.SVM(100, features)
        trials += [(model, drawn, 40) for model in models]
    optimisers = {
        "logistic": (core.GradientAscent(), core.NesterovAscent()),
        "svm": (core.HingeDescent(), core.ShorDescent()),
    }
    for (model, scene, count), which in product(trials, (0, 1)):
        optimiser = optimisers[model.key][which]
        runs = (core.train(model, *scene(SEED + k), optimiser=optimiser) for k in range(count))
        gaps, steps = np.transpose([(run.gap(-1), len(run) - 1) for run in runs if run.best])
        shares = (f"{np.mean(gaps <= gap):.1%}" for gap in (0.001, 0.01))
        yield [f"`{model}`", optimiser.label, str(len(gaps)), *shares, f"{np.median(steps):.0f}"]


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
    for table in (
        linear_solvers,
        kernel_solver,
        three_classes,
        cross_validation,
        scaling,
        training,
        convergence,
        limits,
    ):
        print_table(table())


if __name__ == "__main__":
    main()
