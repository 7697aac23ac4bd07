"""The update that really ran, with its numbers, and the Python behind it."""

from ..look import Look
from ..moment import Moment
from ..points import Json
from ..typeset import mathml


def arithmetic(now: list[Moment], look: Look) -> Json:
    shown = [moment for moment in now if not moment.track.ghost]
    lines, titles = [], []
    for moment in shown:
        run = moment.track.run
        before = min(moment.step, len(run) - 2)
        titles.append(f"{run.optimiser.label}, step {max(before, 0):,} to {before + 1:,}")
        prefix = f"{moment.track.label}: " if len(shown) > 1 else ""
        lines += [
            {"caption": prefix + caption, "math": mathml(latex)}
            for caption, latex in run.working(moment.step)
        ]
    units = ", on the standardised points" if now[0].trained.scene["standardise"] else ""
    return {
        "caption": f"{'; '.join(titles)}{units}.",
        "lines": lines,
        "source": "\n".join(moment.track.run.source for moment in shown),
    }
