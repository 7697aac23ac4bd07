"""When new points should start with Standardise on."""

import numpy as np

from ..text.numbers import number
from ..text.wording import quote
from .points import Points

# Beyond these, plain gradient steps crawl. Examples worked by hand lie well within them.
LARGEST_ORDINARY = 20
NARROWEST_ORDINARY = 0.1


def reason_to_standardise(points: Points) -> str | None:
    """A clause that follows "because", or None for numbers of ordinary size."""
    if not len(points):
        return None
    for name, column in zip(points.axis_names, points.x.T, strict=True):
        size, span = np.abs(column).max(), np.ptp(column)
        is_narrow = 0 < span < max(NARROWEST_ORDINARY, size / LARGEST_ORDINARY)
        if size > LARGEST_ORDINARY or is_narrow:
            runs = "runs only" if is_narrow else "runs"
            return f"{quote(name)} {runs} from {number(column.min())} to {number(column.max())}"
    return None
