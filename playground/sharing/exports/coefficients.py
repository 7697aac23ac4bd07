"""The exact optimum's weights and their standard errors as CSV, at full precision."""

from collections.abc import Iterator

import numpy as np

from ...aliases import Json
from ...commentary.odds import term_names
from ...fitting.focus import part_of, sides_of
from ...fitting.track import Track
from ...fitting.trained import Trained, run
from ...fitting.uncertainty import coefficient_table
from ...scene import Scene
from .sheets import as_csv, inert


def coefficients_csv(scene: Scene) -> str:
    trained = run(scene)
    tracks = [track for track in trained.tracks if not track.ghost]
    if not any(track.best for track in tracks):
        reasons = " ".join(dict.fromkeys(str(track.training.no_optimum) for track in tracks))
        raise ValueError(f"There are no coefficients to save. {reasons or trained.obstacle}")
    if tracks[0].model.features.kernel:
        raise ValueError("A kernel has no weights in the data's own units to save.")
    rows: list[Json] = []
    for track in (it for it in tracks if it.best):
        if not trained.multiclass:
            rows += _rows(trained, track)
            continue
        for sides in sides_of(trained, track):
            part = part_of(trained, sides, [track])
            rows += _rows(part, part.tracks[0])
    headings = list(dict.fromkeys(key for row in rows for key in row))
    return as_csv(headings, ([row.get(key, "") for key in headings] for row in rows))


def _rows(trained: Trained, track: Track) -> Iterator[Json]:
    """A row for b, and one for each w. A positive score stands for `class`."""
    assert track.best
    negative, positive = map(inert, trained.names)
    names = ["b", *map(inert, term_names(track.problem, trained.scene.points.axes))]
    estimates, table = np.r_[track.best.b, track.best.w], coefficient_table(trained, track)
    for k, name in enumerate(names):
        row: Json = {"model": track.label, "class": positive, "against": negative, "term": name}
        row["estimate"] = float(estimates[k])
        if isinstance(table, str):
            yield row | {"note": table}
            continue
        low, high = table.odds_interval[k]
        numbers = {"standard error": table.se[k], "z": table.z[k], "p": table.p[k]}
        numbers |= {"odds ratio": table.odds_ratio[k], "95% low": low, "95% high": high}
        numbers |= {"deviance": table.deviance, "null deviance": table.null_deviance}
        numbers["AIC"] = table.aic
        yield row | {key: float(value) for key, value in numbers.items()}
