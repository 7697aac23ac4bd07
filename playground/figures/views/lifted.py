"""The points among their features, where the boundary is flat; failing that, the score surface."""

from itertools import pairwise, product

import numpy as np

import core

from ...aliases import Floats, Json
from ...contours import HUGE, Contours, marks_at, vertices_of
from ...fitting.snapshot import Snapshot, axis_ranges
from ...fitting.trained import REST
from ...messages import Marks, View
from ..plane import boundary_marks
from ..theme import Theme
from .camera import GAP, Camera
from .turns import in_turns

MOST_POINTS = 400
SAMPLES = 37  # along each side of the surface
MESH_EVERY = 3  # samples
SHADES = 4  # of each class


def lifted(now: list[Snapshot], theme: Theme) -> View:
    snapshot = now[0]
    problem = snapshot.track.problem
    explicit = not snapshot.track.is_linear and not problem.features.universal
    if explicit and len(problem.names) in (2, 3):
        return _feature_space(snapshot, theme)
    if snapshot.trained.scene.points.dimensions == 1:
        return {
            "caption": "The plot already shows the score. With x and x² there is a lift to see."
        }
    return _score_surface(snapshot, theme)


def _feature_space(snapshot: Snapshot, theme: Theme) -> View:
    """The points rise from the floor onto the bowl, and then the flat boundary appears."""
    problem = snapshot.track.problem
    features, bowl = problem.phi[:, 1:].copy(), _bowl(problem)
    everything = np.vstack([features, bowl])
    low, high = np.nanmin(everything, axis=0), np.nanmax(everything, axis=0)
    pad = 0.08 * (high - low) + 1e-9 * (1 + np.abs(features).max(axis=0))
    box = np.column_stack([low - pad, high + pad])
    features[:, -1] += (1 - theme.rise) * (box[-1, 0] - features[:, -1])
    section = _section(box, snapshot.theta, snapshot.cut)[: None if theme.rise == 1 else 0]
    outline = theme.line("muted", 1, opacity=0.55) | {"name": "bowl"}
    if len(box) == 2:
        across, up = (
            theme.axis(name, range=ends)
            for name, ends in zip(problem.names, box.tolist(), strict=True)
        )
        data = [outline | marks_at(bowl)]
        data += [style | marks_at(rows) for style, rows in _classes(features, snapshot, 10, theme)]
        data.append(theme.line("ink", 2.6) | marks_at(section) | {"name": "flat boundary"})
        return {
            "caption": "Among the features, the boundary is a straight line.",
            "figure": {"data": data, "layout": theme.layout(xaxis=across, yaxis=up)},
            "rises": True,
        }

    camera, w = Camera(box, theme, first_tilt=0.3), snapshot.theta[1:]
    behind, in_front = [], []
    for style, rows in _classes(features, snapshot, 8, theme):
        veiled = (rows @ w + snapshot.theta[0] - snapshot.cut) * (camera.towards_eye @ w) < 0
        behind.append(style | camera.marks(rows[veiled]))
        in_front.append(style | camera.marks(rows[~veiled]))
    sheet = theme.fill("muted", 0.3) | theme.line("ink", 1.3) | {"name": "flat boundary"}
    sheet |= camera.marks(np.vstack([section, section[:1]]))
    traces = [outline | camera.marks(bowl), *behind, sheet, *in_front]
    return {
        "caption": "On the bowl, the boundary is a flat sheet. Drag to turn it.",
        "figure": camera.figure(problem.names, traces),
        "orbit": camera.orbit,
        "rises": True,
    }


def _bowl(problem: core.Problem) -> Floats:
    """Where the feature map sends the line, or rings and spokes of the plane, out to the points."""
    seen = problem.points
    if seen.shape[1] == 1:
        return problem.basis.design(np.linspace(seen.min(), seen.max(), 60)[:, None])[:, 1:]
    radii, angles = np.linspace(0, 1, 13), np.linspace(0, 2 * np.pi, 49)
    spokes = np.linalg.norm(seen, axis=1).max() * radii[:, None, None]
    polar = spokes * np.column_stack([np.cos(angles), np.sin(angles)])
    lines = [*polar[3::3], *polar.swapaxes(0, 1)[:-1:4]]
    return np.vstack([part for it in lines for part in (problem.basis.design(it)[:, 1:], GAP)])


def _section(box: Floats, theta: Floats, cut: float) -> Floats:
    """Where the score equals `cut` on the edges of a box, in order around the section."""
    corners = np.array(list(product(*box)))
    heights = corners @ theta[1:] + theta[0] - cut
    crossings = [
        corners[a] + (corners[b] - corners[a]) * heights[a] / (heights[a] - heights[b])
        for a, b in product(range(len(corners)), repeat=2)
        if (a ^ b).bit_count() == 1 and heights[a] < 0 <= heights[b]  # neighbours, either side
    ]
    found = np.reshape(crossings, (-1, len(box)))
    if len(found) > 3:
        centred = (found - found.mean(axis=0)) / np.ptp(box, axis=1)
        within = centred @ np.linalg.svd(centred)[2][:2].T
        found = found[np.argsort(np.arctan2(*within.T))]
    return found


def _score_surface(snapshot: Snapshot, theme: Theme) -> View:
    trained, track = snapshot.trained, snapshot.track
    across, up = axis_ranges(trained)
    xs, ys = np.linspace(*across, SAMPLES), np.linspace(*up, SAMPLES)
    # The height is set by where the run is going, so that it holds still on the way.
    goal = track.best or track.run[-1]
    # A plane fits whole. A curved surface may soar away from the points, so it is cut off there.
    reach = goal.decision_grid(across, up) if track.is_linear else 1.3 * goal.training_scores()
    top = float(np.clip(np.abs(reach).max(), 1.5, HUGE))
    heights = np.nan_to_num(snapshot.fit.decision_grid(xs, ys)).clip(-top, top)
    camera = Camera(np.array([across, up, (-top, top)]), theme, first_tilt=0.6)

    def draped(marks: Marks) -> Json:
        """Marks on the plane, raised to the surface."""
        flat = vertices_of(marks)
        return camera.marks(np.column_stack([flat, _heights_at(flat, xs, ys, heights)]))

    contours, data = Contours(xs, ys, heights), []
    for low, high in pairwise(np.linspace(-1.001, 1.001, 2 * SHADES + 1)):  # from the bottom up
        side = trained.fitted[int(low + high > 0)]
        shade = theme.fill(
            "muted" if side == REST else f"class {side}", round(0.1 + 0.3 * abs(low + high), 2)
        )
        data.append(shade | draped(contours.between(low * top, high * top)))
    data.append(theme.line("ink", 0.6, opacity=0.3) | camera.marks(_mesh(xs, ys, heights)))
    line = vertices_of(boundary_marks(snapshot))
    line = np.column_stack([line, np.full(len(line), snapshot.cut)])
    data.append(theme.line("ink", 2) | camera.marks(line))
    points = np.column_stack([trained.scene.points.x, snapshot.scores.clip(-top, top)])
    classes = _classes(points[trained.training], snapshot, 6.5, theme)
    data += [style | camera.marks(rows) for style, rows in classes]
    return {
        "caption": "The score as a surface, with the boundary on it. Drag to turn it.",
        "figure": camera.figure((*trained.scene.points.axis_names, "score"), data),
        "orbit": camera.orbit,
    }


def _heights_at(flat: Floats, xs: Floats, ys: Floats, heights: Floats) -> Floats:
    """Between samples, each counts the more the nearer it is."""
    across, up = (
        np.maximum(1 - np.abs(along[:, None] - samples) / (samples[1] - samples[0]), 0)
        for along, samples in zip(flat.T, (xs, ys), strict=True)
    )
    return ((up @ heights) * across).sum(axis=1)


def _mesh(xs: Floats, ys: Floats, heights: Floats) -> Floats:
    surface = np.dstack([*np.meshgrid(xs, ys), heights])
    lines = [*surface[::MESH_EVERY], *surface.swapaxes(0, 1)[::MESH_EVERY]]
    return np.vstack([part for line in lines for part in (line, GAP)])


def _classes(
    rows: Floats, snapshot: Snapshot, size: float, theme: Theme
) -> list[tuple[Json, Floats]]:
    """Each class's style, and its rows: a sample of them, in a crowd."""
    every = -(-len(rows) // MOST_POINTS)
    y = snapshot.trained.scene.points.y[snapshot.trained.training]
    classes = {k: rows[y == k][::every] for k in np.unique(y).tolist()}
    return in_turns(classes, size, theme, crowd=100)
