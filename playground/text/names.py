"""Names that people gave to columns and classes, made fit to show."""

import html


def brief(name: str, columns: int = 24) -> str:
    """A name cut to fit. The middle goes, since long names often differ only at the end."""
    if len(name) <= columns:
        return name
    tail = columns // 3
    return f"{name[: columns - tail - 1]}…{name[-tail:]}"


def as_text(name: str) -> str:
    """Plotly reads a little HTML in every label. A person's column name must stay text."""
    return html.escape(name, quote=False)
