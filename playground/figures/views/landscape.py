"""The objective over two of the parameters, with the optimiser's path across it."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

import core
from core.penalties import L2Penalty

from ...aliases import Floats, Json
from ...contours import HUGE, Contours, marks_at
from ...fitting.cache import BoundedCache
from ...fitting.multiclass import SoftmaxPair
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
    level: Marks | None  # the unpenalised objective's contour through a penalised optimum

    def theta_at(self, across: float, up: float) -> tuple[float, ...]:
        theta = self.anchor.copy()
        theta[self.varied] = across, up
        return tuple(float(f"{value:.6g}") for value in theta)


_slices = BoundedCache[Slice](entries=32, weight=32, weigh=lambda _: 1)


def slice_of(track: Track) -> Slice:
    return _slices.get(track.key, lambda: _cut(track))


def landscape(now: list[Snapshot], theme: Theme) -> View:
    trained, main = now[0].trained, now[0].track
    cut, run = slice_of(main), main.run
    data = [
        theme.fill("optimum", 0.03 + 0.05 * (SHADES - rank)) | shade
        for rank, shade in enumerate(cut.shades)
    ]
    if cut.level:
        data += _penalty_shapes(cut, main.model, theme)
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
    # A presenter's view is so wide that it would flatten the circle. A pick needs the full frame.
    is_squared = bool(cut.level) and theme.large
    if is_squared:
        across["constrain"] = "domain"
        up |= {"scaleanchor": "x", "constrain": "domain"}
    layout = with_legend(theme.layout(xaxis=across, yaxis=up), trained, theme)
    can_start = not (run.optimiser.dual or trained.hand_fit or trained.whole or is_squared)
    return {
        "caption": _caption(now[0], cut) + " Click or tap to start from there." * can_start,
        "figure": {"data": data, "layout": layout},
        "pickable": can_start,
    }


def _penalty_shapes(cut: Slice, model: core.Model, theme: Theme) -> list[Json]:
    """The weights that each penalty charges as much as the optimum's. One not in use is dotted."""
    w, turn = cut.anchor[cut.varied], np.linspace(0, 2 * np.pi, 73)
    diamond = np.abs(w).sum() * np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
    circle = np.hypot(*w) * np.column_stack([np.cos(turn), np.sin(turn)])
    shapes = ("diamond", diamond, model.l1), ("circle", circle, model.penalty_weight)
    return [
        (theme.line("second", 2) if in_use else theme.line("second", 1.2, "dot"))
        | marks_at(vertices)
        | {"name": name}
        for name, vertices, in_use in shapes
    ] + [theme.line("class 1", 1.6) | (cut.level or {}) | {"name": "likelihood"}]


def _shows_penalty(track: Track, varied: list[int]) -> bool:
    """A softmax's pair is a difference of two classes' weights, on which no penalty acts."""
    model = track.model
    is_penalised = model.has_probability and bool(model.l1 or model.penalty_weight)
    has_own_penalty = not isinstance(track.training, SoftmaxPair)
    return is_penalised and has_own_penalty and track.best is not None and 0 not in varied


def _cut(track: Track) -> Slice:
    run, problem = track.run, track.problem
    settled = run.thetas[np.argmin(np.abs(run.objectives))]
    anchor = run.best.theta if run.best else settled
    spread = np.r_[1, problem.phi[:, 1:].std(axis=0)]
    spread[spread < 1e-50] = 1  # a feature that never varies
    effect = np.abs(anchor) * spread  # how much each parameter moves the scores
    varied = [1, 0] if len(anchor) == 2 else sorted((np.argsort(-effect[1:])[:2] + 1).tolist())
    reach = 1.5 * max(effect[varied].max(), 0.5) / spread[varied]
    reach = np.maximum(reach, 1.1 * np.abs(run.thetas[0] - anchor)[varied])
    if reach.max() < 3 * reach.min():  # equal ranges show the bowl's true shape
        reach[:] = reach.max()
    ranges = anchor[varied, None] + np.outer(reach, [-1, 1])
    are_alike = spread[varied].max() < 10 * spread[varied].min()  # else one scale hides the bowl
    shows_penalty = _shows_penalty(track, varied) and anchor[varied].any() and are_alike
    if shows_penalty:  # room for the whole diamond, on one scale so that the circle is round
        size, start = 1.5 * np.abs(anchor[varied]).sum(), run.thetas[0, varied]
        reach = np.full(2, max(size, 1.1 * np.abs(start - anchor[varied] / 3).max()))
        ranges = anchor[varied, None] / 3 + np.outer(reach, [-1, 1])

    samples = 41 if len(problem.sign) <= 3000 else 21
    xs, ys = (np.linspace(low, high, samples) for low, high in ranges)
    thetas = np.tile(anchor, (samples**2, 1))
    thetas[:, varied] = np.column_stack([grid.ravel() for grid in np.meshgrid(xs, ys)])
    cost = np.fmin(np.abs(track.training.objective(thetas)), HUGE).reshape(samples, samples)
    # Levels by area: the cost soars away from the optimum, and even steps would all crowd there.
    levels = np.unique(np.quantile(cost, np.linspace(0, 1, SHADES + 2)[1:-1] ** 2))
    contours = Contours(xs, ys, cost)
    shades = [contours.between(low, high) for low, high in pairwise([-1, *levels])]
    level = None
    if shows_penalty:
        loss = replace(problem.objective, penalty=L2Penalty(np.zeros_like(anchor)), l1=None)
        level = Contours(xs, ys, loss(thetas).reshape(samples, samples)).lines(float(loss(anchor)))
    return Slice(anchor, varied, ranges, shades, level)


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
    shapes = (
        " The diamond (L1) and the circle (L2) join weights of equal penalty; the orange line, of"
        " equal likelihood."
    )
    return f"{model}{which}{units}. Stronger green is better.{shapes if cut.level else ''}"
