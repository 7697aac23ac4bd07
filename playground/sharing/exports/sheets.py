"""The points and the training history as CSV, at full precision, for a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

import core

from ...aliases import Floats, Json
from ...fitting.focus import sides_of
from ...fitting.selection import validation
from ...fitting.split import divided
from ...fitting.track import Track
from ...fitting.trained import REST, Trained, run
from ...scene import Scene
from ...text.names import feature_names

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
# Where lists are separated by semicolons, a spreadsheet starts a new cell in the middle of ours.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def points_csv(scene: Scene) -> str:
    points = scene.points
    if not len(points):
        raise ValueError("There are no points to save yet.")
    columns = [
        (_heading(name), values)
        for name, values in zip(points.axis_names, points.x.T.tolist(), strict=True)
    ]
    if scene.split.share:
        cases = divided(points, scene.split)
        columns.append(("set", list(map(_set_name, cases.trained, cases.tested))))
    if points.weights is not None:
        columns.append(("point weight", points.weights.tolist()))
    names = [name if PLAIN_NUMBER.fullmatch(name) else inert(name) for name in points.classes]
    if _would_be_read_in_order(names):
        columns.append(("class", [names[label] for label in points.y]))
    else:
        # Names with no letter in them could be taken for one more column of measurements.
        names = [name if any(map(str.isalpha, name)) else f"class {name}" for name in names]
        columns.append(("class name", [names[label] for label in points.y]))
        columns.append(("class", points.y.tolist()))
    headings, cells = zip(*columns, strict=True)
    return as_csv(headings, zip(*cells, strict=True))


def _set_name(trained: float, tested: float) -> str:
    """The split divides a counted point's cases."""
    if trained and tested:
        return f"training {trained:.15g}, test {tested:.15g}"
    return "test" if tested else "training"


def validation_csv(scene: Scene) -> str:
    trained = run(scene)
    if not trained.tracks:
        raise ValueError(trained.obstacle)
    model, grid = validation(trained, whole=True)
    folds = [f"fold {k + 1}" for k in range(len(grid.held_out))]
    headings = ["model", *grid.values, "accuracy", "sd", "training accuracy", *folds]
    rows = []
    for cell in np.ndindex(grid.accuracy.shape):
        held = grid.fold_accuracy[cell]
        scores = np.r_[held.mean(), held.std(), grid.fold_training_accuracy[cell].mean(), held]
        cells = ("" if math.isnan(it) else it for it in scores.tolist())
        rows.append([model.label, *grid.settings(cell).values(), *cells])
    return as_csv(headings, rows)


def history_csv(scene: Scene) -> str:
    trained = run(scene)
    if not trained.tracks:
        raise ValueError(trained.obstacle)
    rows = [row for track in trained.tracks for row in _history(trained, track)]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    return as_csv(headings, ([row.get(key, "") for key in headings] for row in rows))


def _history(trained: Trained, track: Track) -> Iterator[Json]:
    """For each score function, a row for each step and then one for the exact optimum."""
    for score, own_run, thetas, best in _scores(trained, track):
        yield from _steps(trained, {"model": track.label} | score, own_run, thetas, best)


def _scores(trained: Trained, track: Track) -> Iterator[tuple[Json, Any, Floats, core.Fit | None]]:
    """Each score function's name, the run that trains it, its iterates and its optimum."""
    run: Any = track.run
    best: Any = track.best if trained.has_exact else None
    if not trained.multiclass:
        yield {}, run, run.thetas, best
    elif track.model.multiclass == "softmax":
        for k, name in enumerate(trained.names):
            exact = best and core.Fit(track.model, run.problem, best.theta[k], best.objective)
            yield {"score": inert(name)}, run, run.thetas[:, k], exact
    else:
        for k, (negative, positive) in enumerate(sides_of(trained, track)):
            classes = trained.scene.points.classes
            other = "the rest" if negative == REST else classes[negative]
            name = f"{classes[positive]} against {other}"  # a positive score stands for the first
            yield {"score": inert(name)}, run.parts[k], run.parts[k].thetas, best and best.parts[k]


def _steps(
    trained: Trained, labels: Json, run: core.Run, thetas: Floats, best: core.Fit | None
) -> Iterator[Json]:
    problem, thetas = run.problem, thetas[: trained.last + 1]
    if problem.features.kernel:
        names = ["b", "|w|"]
        weights = np.column_stack([thetas[:, 0], np.linalg.norm(thetas[:, 1:], axis=1)])
    else:
        features = feature_names(problem.names, trained.scene.points.axes)
        # The change to the data's own units is linear, so one matrix serves every step.
        names = ["b", *(inert(f"w for {name}") for name in features)]
        weights = thetas @ np.array([problem.unstandardise(it) for it in np.eye(len(names))])

    def row(step: int | str, *values: float | None) -> Json:
        cells = ("" if it is None or not math.isfinite(it) else float(it) for it in values)
        numbers = dict(zip(["objective", "gap", *names], cells, strict=True))
        return labels | {"step": step} | numbers

    for step, values in enumerate(weights.tolist()):
        yield row(step, run.objectives[step], run.gap(step), *values)
    if best:
        w = [best.norm] if problem.features.kernel else best.w.tolist()
        yield row("exact", best.objective, 0, best.b, *w)


def _would_be_read_in_order(names: list[str]) -> bool:
    """Whether uploading these class names makes the same classes 0, 1 and so on."""
    try:
        from ...tables.classes import find_classes
    except ImportError:  # the static site has no table reader to ask
        return False
    return [each.name for each in find_classes(dict.fromkeys(names, 1)).values()] == names


def _heading(name: str) -> str:
    return f"'{name}" if PLAIN_NUMBER.fullmatch(name) else inert(name)


def inert(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return FORMULA_START.sub(r"\1'", name)


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows(rows)
    return BYTE_ORDER_MARK + text.getvalue()
