"""The lines of the Python script that show its fit as the screen does: in raw units, and drawn."""

from collections.abc import Iterator, Sequence

import core

from ...commentary.odds import term_names
from ...fitting.track import Track
from ...fitting.trained import Trained

PLAIN = str.maketrans({"₁": "1", "₂": "2", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5", "⁶": "^6"})

UNSTANDARDISE_LINEAR = """\
w = w / {model}[0].scale_  # back to the data's own units
b = b - w @ {model}[0].mean_"""

UNSTANDARDISE_LIFT = """\
# Back to the data's own units. The third weight keeps its standardised scale.
shift = {model}[0].mean_ / {model}[0].scale_
b = b - w[..., :2] @ shift + w[..., 2] * (shift @ shift)
w = np.concatenate([(w[..., :2] - 2 * w[..., 2:] * shift) / {model}[0].scale_, w[..., 2:]], -1)"""

UNSTANDARDISE_POLYNOMIAL = """\
# Back to the data's own units: multiply out each power of (x - mean) / scale.
powers, mean, scale = {model}[1].powers_, {model}[0].mean_, {model}[0].scale_
old, new = powers[:, None], np.vstack([0 * powers[0], powers])
shares = (comb(old, new) * (-mean) ** np.maximum(old - new, 0) / scale**old).prod(axis=2)
b, w = b + w @ shares[:, 0], w @ shares[:, 1:]"""

PLOT = """\
try:
    import matplotlib.pyplot as plt
except ImportError:
    print("To plot the fit as well: pip install matplotlib")
else:
    plt.rcParams["text.parse_math"] = False  # a $ in a name is only a $
    axis_names = {axes!r}
    class_names = {classes!r}
    models = {{{models}}}
    _, panels = plt.subplots(ncols=len(models), figsize=(6 * len(models), 5), squeeze=False)
    for ax, (title, model) in zip(panels[0], models.items()):
{drawing}
        ax.set(title=title, xlabel=axis_names[0])
        ax.legend(dots, [class_names[k] for k in np.unique(y)])
    plt.show()"""

IN_A_PLANE = """\
        across, up = np.meshgrid(np.linspace({0}, 300), np.linspace({1}, 300))
        grid = np.column_stack([across.ravel(), up.ravel()])
        called = np.concatenate([model.predict(row) for row in np.split(grid, 300)])
        for k in np.unique(y):
            region = (called == k).reshape(across.shape)
            ax.contourf(across, up, region, [0.5, 1.5], colors=f"C{{k}}", alpha=0.2)
        if len(np.unique(y)) == 2:
            f = np.array([model.decision_function(row) for row in np.split(grid, 300)])
            ax.contour(across, up, f, [0], colors="black")
            if title == "SVM":
                ax.contour(across, up, f, [-1, 1], colors="black", linestyles="dashed")
        dots = [ax.scatter(*X[y == k].T, c=f"C{{k}}", marker="o^sDP"[k]) for k in np.unique(y)]
        ax.set_ylabel(axis_names[1])"""

ON_A_LINE = """\
        grid = np.linspace({0}, 300)[:, None]
        if len(np.unique(y)) > 2:
            ax.plot(grid, model.predict(grid), "k", drawstyle="steps-mid")
            ax.set(ylabel="predicted class", yticks=np.unique(y))
            heights = y
        elif title == "SVM":
            ax.plot(grid, model.decision_function(grid), "k")
            ax.set_ylabel("score")
            heights = np.where(y == y.max(), 1, -1)
        else:
            ax.plot(grid, model.predict_proba(grid)[:, 1], "k")
            ax.set_ylabel(f"probability of {{class_names[y.max()]}}")
            heights = 1 * (y == y.max())
        dots = [ax.scatter(X[y == k], heights[y == k], c=f"C{{k}}") for k in np.unique(y)]"""

UNSTANDARDISE: dict[type[core.Features], str] = {
    core.Linear: UNSTANDARDISE_LINEAR,
    core.Lift: UNSTANDARDISE_LIFT,
    core.Polynomial: UNSTANDARDISE_POLYNOMIAL,
}


def printed_weights(trained: Trained, track: Track) -> Iterator[str]:
    """From scikit-learn's `w` and `b` to the screen's, each beside its name."""
    if track.plan.standardise:
        yield UNSTANDARDISE[type(track.model.features)].format(model=track.model.key)
    # Subscripts and powers are spelled out, since a Windows pipe cannot print them.
    names = [name.translate(PLAIN) for name in term_names(track.problem, trained.scene.points.axes)]
    yield f"terms = {names!r}"
    yield 'print("  b =", b)'
    yield "for term, value in zip(terms, w.T):"
    yield '    print(f"  w for {term} =", value)'


def plot(trained: Trained, tracks: Sequence[Track]) -> str:
    """A panel for each model, over the ranges on the screen."""
    points = trained.scene.points
    ranges = [f"{float(low)!r}, {float(high)!r}" for low, high in trained.viewport]
    return PLOT.format(
        axes=list(points.axis_names),
        classes=list(points.classes),
        models=", ".join(f'"{it.model.label}": {it.model.key}' for it in tracks if it.best),
        drawing=(IN_A_PLANE if points.dimensions == 2 else ON_A_LINE).format(*ranges),
    )
