"""The SVM's dual problem, and under SMO its objective rising to meet the primal's."""

import math

import numpy as np

from ...aliases import Floats, Json
from ...fitting.snapshot import Snapshot
from ...messages import Figure, Line, View
from ...text.numbers import number
from ...text.typeset import mathml
from ..curve import LONG_RUN, SAMPLES
from ..theme import Theme

HEADROOM = 3  # times the last primal; an early one can be thousands of times as high
BOUND = "The dual never exceeds the primal, so the best objective lies between them."


def dual(now: list[Snapshot], theme: Theme) -> View:
    svms = [it for it in now if it.track.model.has_margin and not it.track.ghost]
    if not svms:
        caption = f"An SVM can be trained on either of two problems. {BOUND}"
        return {"caption": caption, "lines": _statement(now[0])}
    svm = svms[0]
    if not svm.track.optimiser.dual or svm.by_hand:
        caption = f"{BOUND} Only SMO climbs the dual; the other optimisers descend the primal."
        return {"caption": caption, "lines": _statement(svm)}
    run = svm.track.run
    assert run.dual_objectives is not None
    primal, lower = run.objectives[svm.step], run.dual_objectives[svm.step]
    where = f"Step {svm.step:,}: primal {number(primal)}, dual {number(lower)}"
    where += f", gap {number(max(round(primal - lower, 12), 0), 3)}."
    if svm.optimum:
        where = f"At the optimum, the primal and the dual are both {number(svm.optimum.objective)}."
    return {
        "caption": f"{where} {BOUND}",
        "figure": _figure(run.objectives, run.dual_objectives, svm.step, theme),
        "lines": _statement(svm),
    }


def _statement(snapshot: Snapshot) -> list[Line]:
    model, problem = snapshot.track.model, snapshot.track.problem
    c = "c_i" * problem.weighted
    product = r"x_i \cdot x_j" if snapshot.track.is_linear else r"\phi_i \cdot \phi_j"
    product = "k(x_i, x_j)" if model.features.kernel else product
    pairs = rf"\sum_{{i,j}} \alpha_i \alpha_j s_i s_j\, {product}"
    price = f", with C = {number(problem.C)}" * model.has_margin
    price += " standing in for the hard margin" * model.hard_margin
    primal = rf"\frac{{1}}{{2}} {{|w|}}^2 + C \sum_i {c} \max(0, 1 - s_i f_i)"
    constraints = mathml(rf"0 \le \alpha_i \le C {c},\;"), mathml(r"\sum_i \alpha_i s_i = 0")
    lower = mathml(rf"\sum_i \alpha_i - \frac{{1}}{{2}} {pairs}")
    return [
        {"caption": f"Primal: minimise over w and b{price}", "math": mathml(primal)},
        {"caption": "Dual: maximise over α", "math": f"{lower} with {' '.join(constraints)}"},
    ]


def _figure(primal: Floats, lower: Floats, step: int, theme: Theme) -> Figure:
    """The whole run is faint, and the steps so far are strong."""
    last = max(len(primal) - 1, 1)
    logarithmic = last > LONG_RUN
    spaced = np.geomspace(1, last, SAMPLES) if logarithmic else np.linspace(0, last, SAMPLES)
    steps = np.union1d(spaced.round().astype(int), step).clip(logarithmic, len(primal) - 1)
    here = max(step, int(logarithmic))
    gap = {"x": [here, here], "y": [float(lower[here]), float(primal[here])], "name": "gap"}
    data: list[Json] = [theme.line("muted", 1.5, "dot") | gap]
    for name, values, colour in (("primal", primal, "ink"), ("dual", lower, "second")):
        whole, so_far, tip = (
            {"x": some.tolist(), "y": values[some].tolist()}
            for some in (steps, steps[steps <= here], np.array([here]))
        )
        data.append(theme.line(colour, 1.5, opacity=0.25) | whole)
        data.append(theme.line(colour, 2.4) | so_far | {"name": name, "showlegend": True})
        data.append(theme.marks(colour, "circle", 9) | tip)
    top = 1.08 * float(min(primal.max(), HEADROOM * primal[-1]))
    ends = [0, 1.02 * math.log10(last)] if logarithmic else [-0.02 * last, 1.02 * last]
    across = {"type": "log", "dtick": 1} if logarithmic else {"dtick": 1} if last < 8 else {}
    layout = theme.layout(
        xaxis=theme.axis("step", range=ends, showgrid=False, zeroline=False, **across),
        yaxis=theme.axis("objective", range=[-0.04 * top, top], nticks=5),
        showlegend=True,
        legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "top"},
    )
    return {"data": data, "layout": layout}
