"""The objective over two of the parameters, with the optimiser's path across it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

import core

from ...aliases import Floats
from ...contours import HUGE, Contours, marks_at
from ...fitting.cache import BoundedCache
from ...fitting.snapshot import Snapshot
from ...fitting.track import Track
from ...messages import Marks, View
from ...text.numbers import number
from ..plane import track_colour, track_line, with_legend
from ..theme import Theme

SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SHADES = 8
PATH_POINTS = 300


@dataclass(frozen=True)
class Slice:
    """Two parameters vary. The others keep the values that they have at the anchor."""

    anchor: Floats
    varied: list[int]
    ranges: Floats
    shades: list[Marks]

    def theta_at(self, across: float, up: float) -> tuple[float, ...]:
        theta = self.anchor.copy()
        theta[self.varied] = across, up
        return tuple(float(f"{value:.6g}") for value in theta)


_slices = BoundedCache[Slice](entries=32, weight=32, weigh=lambda _: 1)


def slice_of(track: Track) -> Slice:
    return _slices.get(track.key, lambda: _cut(track.run))


def landscape(now: list[Snapshot], theme: Theme) -> View:
    trained, main = now[0].trained, now[0].track
    cut, run = slice_of(main), main.run
    data = [
        theme.fill("optimum", 0.03 + 0.05 * (SHADES - rank)) | shade
        for rank, shade in enumerate(cut.shades)
    ]
    if run.best:
        data.append(theme.marks("paper", "star", 15, 0) | marks_at(cut.anchor[None, cut.varied]))
    for snapshot in reversed(now):
        if _same_parameters(snapshot.track, main):
            colour = track_colour(trained, snapshot.track)
            steps = (
                np.unique(np.geomspace(1, snapshot.step + 1, PATH_POINTS).round().astype(int)) - 1
            )
            path = snapshot.track.run.thetas[steps][:, cut.varied]
            if snapshot.by_hand:
                path = snapshot.theta[None, cut.varied]
            data.append(track_line(trained, snapshot.track, theme, 1.6) | marks_at(path))
            here = snapshot.theta[None, cut.varied] if snapshot.track.run.best else path[-1:]
            data.append(theme.marks(colour, "circle", 10) | marks_at(here))
    across, up = (
        theme.axis(_name(index, run), range=ends, showgrid=False)
        for index, ends in zip(cut.varied, cut.ranges.tolist(), strict=True)
    )
    layout = with_legend(theme.layout(xaxis=across, yaxis=up), trained, theme)
    can_start = not run.optimiser.dual and not trained.hand_fit
    return {
        "caption": _caption(now[0], cut) + " Click or tap to start from there." * can_start,
        "figure": {"data": data, "layout": layout},
        "pickable": can_start,
    }


def _cut(run: core.Run) -> Slice:
    problem = run.problem
    settled = run.thetas[np.argmin(np.abs(run.objectives))]
    anchor = run.best.theta if run.best else settled
    spread = np.r_[1, problem.phi[:, 1:].std(axis=0)]
    spread[spread < 1e-50] = 1  # a feature that never varies
    effect = np.abs(anchor) * spread  # how much each parameter moves the scores
    varied = [1, 0] if len(anchor) == 2 else sorted((np.argsort(-effect[1:])[:2] + 1).tolist())
    reach = 1.5 * max(effect[varied].max(), 0.5) / spread[varied]
    reach = np.maximum(reach, 1.1 * np.abs(run.thetas[0] - anchor)[varied])
    if reach.max() < 3 * reach.min():  # one reach where it suits both, to keep the bowl's shape
        reach[:] = reach.max()
    ranges = anchor[varied, None] + np.outer(reach, [-1, 1])

    samples = 41 if len(problem.sign) <= 3000 else 21
    xs, ys = (np.linspace(low, high, samples) for low, high in ranges)
    thetas = np.tile(anchor, (samples**2, 1))
    thetas[:, varied] = np.column_stack([grid.ravel() for grid in np.meshgrid(xs, ys)])
    cost = np.fmin(np.abs(problem.objective(thetas)), HUGE).reshape(samples, samples)
    # Levels by area: the cost soars away from the optimum, and even steps would all crowd there.
    levels = np.unique(np.quantile(cost, np.linspace(0, 1, SHADES + 2)[1:-1] ** 2))
    contours = Contours(xs, ys, cost)
    shades = [contours.between(low, high) for low, high in pairwise([-1, *levels])]
    return Slice(anchor, varied, ranges, shades)


def _same_parameters(one: Track, other: Track) -> bool:
    first, second = one.problem, other.problem
    alike = one.model.key == other.model.key and first.features == second.features
    return alike and np.array_equal(first.centre, second.centre)


def _name(index: int, run: core.Run) -> str:
    if index == 0 or run.thetas.shape[1] == 2:
        return "w" if index else "b"
    return "w" + str(index).translate(SUBSCRIPT)


def _caption(snapshot: Snapshot, cut: Slice) -> str:
    run, scene = snapshot.track.run, snapshot.trained.scene
    source = "the optimum" if run.best else "the run's best step"
    if len(cut.anchor) == 2:
        which = "The whole landscape"
    elif len(cut.anchor) == 3:
        which = f"The slice at b = {number(cut.anchor[0], 3)}, as at {source}"
    else:
        which = f"The slice through the two weights that matter most, the rest as at {source}"
    model = f"{snapshot.track.label}: " if len(scene.method.models) > 1 else ""
    units = ", in standardised units" if scene.method.standardise else ""
    return f"{model}{which}{units}. Stronger green is better."
