"""The views that need two classes, shown for the class or pair that is singled out."""

from collections.abc import Callable
from typing import Any

from core.explain import gradient_terms

from ...fitting.focus import focused_classes, part_name
from ...fitting.snapshot import Snapshot, focused_snapshots
from ...messages import View
from ...text.names import brief
from ..theme import Theme
from .arithmetic import arithmetic, step_title, terms_table, typeset

SOFTMAX_PAIR = ", by the difference of their two scores"


def of_many_classes(
    view: Callable[[list[Snapshot], Theme], View], now: list[Snapshot], theme: Theme
) -> View:
    if view is arithmetic:
        return _arithmetic([it for it in now if not it.track.ghost], theme)
    return _named(view, focused_snapshots(now), theme)


def _named(
    view: Callable[[list[Snapshot], Theme], View], parts: list[Snapshot], theme: Theme
) -> View:
    shown, trained = view(parts, theme), parts[0].trained
    how = SOFTMAX_PAIR * (parts[0].track.model.multiclass == "softmax")
    return shown | {"caption": f"{part_name(trained, trained.fitted)}{how}. {shown['caption']}"}


def _arithmetic(now: list[Snapshot], theme: Theme) -> View:
    """Each model's own, since one may have pairs where the other has classes."""
    views = [
        _softmax_arithmetic(it)
        if it.track.model.multiclass == "softmax"
        else _named(arithmetic, [it.focus], theme)
        for it in now
    ]
    labels = [f"{it.track.label}: " * (len(now) > 1) for it in now]
    labelled = list(zip(labels, views, strict=True))
    return {
        "caption": " ".join(label + view["caption"] for label, view in labelled),
        "lines": [
            line | {"caption": label + line["caption"]}
            for label, view in labelled
            for line in view["lines"]
        ],
        "table": views[0]["table"],
        "source": "\n".join(view["source"] for view in views),
    }


def _softmax_arithmetic(snapshot: Snapshot) -> View:
    """One class's row of the step that moves them all."""
    trained, track = snapshot.trained, snapshot.track
    row = trained.fitted.index(max(focused_classes(trained), default=trained.fitted[0]))
    problem: Any = track.problem
    if snapshot.optimum:
        working, source = problem.stationarity(row), ""
        terms = gradient_terms(problem.problems[0].objective, snapshot.theta.ravel(), of_class=row)
    else:
        run: Any = track.run
        working, source = run.working(snapshot.step, row, trained.training_rows + 1), run.source
        terms = run.terms(snapshot.step, row)
    # The terms are those of the step that leaves here, or at the end of the one that led here.
    at = snapshot.optimum or track.run[max(min(snapshot.step, len(track.run) - 2), 0)]
    h = at.predict_proba(trained.scene.points.x[trained.training])[:, row]
    units = ", on the standardised points" * trained.scene.method.standardise
    return {
        "caption": f"The score of {brief(trained.names[row])}. {step_title(snapshot)}{units}.",
        "lines": typeset(working),
        "table": terms and terms_table(snapshot, terms, h[terms.points]),
        "source": source,
    }
