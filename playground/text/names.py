"""Names that people gave to columns and classes, made fit to show."""

import html
import re
from collections.abc import Sequence


def brief(name: str, columns: int = 24) -> str:
    """A name cut to fit. The middle goes, since long names often differ only at the end."""
    if len(name) <= columns:
        return name
    tail = columns // 3
    return f"{name[: columns - tail - 1]}…{name[-tail:]}"


def as_text(name: str) -> str:
    """Plotly reads a little HTML in every label. A person's column name must stay text."""
    return html.escape(name, quote=False)


def feature_names(features: Sequence[str], axes: Sequence[str]) -> list[str]:
    """Features such as x₁²x₂, with the axes' own names in place of x₁ and x₂."""
    if len(set(axes)) < max(len(axes), 1):  # no names, or the same one twice
        return list(features)
    names = dict(zip(["x"] if len(axes) == 1 else ["x₁", "x₂"], axes, strict=True))
    factors = (re.sub(r"(?<=\S)(?=x)", "·", feature) for feature in features)
    return [re.sub("x[₁₂]?", lambda found: names[found[0]], it) for it in factors]
