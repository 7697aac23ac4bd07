"""LaTeX as MathML, which browsers typeset themselves. Only our own text ever comes here."""

import html
import re
from functools import lru_cache

from latex2mathml.converter import convert


@lru_cache(maxsize=512)
def mathml(latex: str) -> str:
    return convert(latex)


def prose(text: str) -> str:
    """HTML for text that has $maths$, $$maths on a line of its own$$ and **bold** in it."""

    def piece(part: str) -> str:
        if part.startswith("$$"):
            return f'<span class="formula">{mathml(part.strip("$"))}</span>'
        if part.startswith("$"):
            return mathml(part.strip("$"))
        if part.startswith("**"):
            return f"<strong>{prose(part.strip('*'))}</strong>"
        return html.escape(part)

    return "".join(map(piece, re.split(r"(\$\$.+?\$\$|\$.+?\$|\*\*.+?\*\*)", text, flags=re.S)))
