"""LaTeX as MathML, which browsers typeset themselves. Only our own text is read as LaTeX."""

import html
import re
from functools import lru_cache

from latex2mathml.converter import convert

SIGN = re.compile(
    r"(&#x000(?:2C|28|3D);</mo>(?:<mspace[^>]*>|<mtext>&#x000A0;</mtext>)*)<mo>(?=&#x02212;)"
)
FUNCTION = re.compile(r"<mi>(?:log|exp)</mi>(?=<mi>|<msub>|<mn>)")  # log h, not logh
MATH_TAG = re.compile(r"</?math[^>]*>")


@lru_cache(maxsize=512)
def mathml(latex: str) -> str:
    # A minus after a comma, a bracket or an equals sign is a sign, and takes no space.
    signed = SIGN.sub(r'\1<mo form="prefix">', convert(latex))
    return FUNCTION.sub(r'\g<0><mspace width="0.17em"/>', signed)


def name_in_maths(name: str) -> str:
    """MathML for a person's own name for something, which stays text."""
    return f"<math><mtext>{html.escape(name)}</mtext></math>"


def unbroken(*pieces: str) -> str:
    """Several pieces of MathML as one, which no line break can part."""
    return f"<math>{''.join(MATH_TAG.sub('', piece) for piece in pieces)}</math>"


def prose(text: str) -> str:
    """HTML for text that has $maths$, $$maths on a line of its own$$ and **bold** in it."""

    def piece(part: str) -> str:
        if part.startswith("$$"):
            return f'<span class="formula">{mathml(part.strip("$"))}</span>'
        if part.startswith("$"):
            latex, _, punctuation = part[1:].partition("$")
            return f'<span class="unbroken">{mathml(latex)}{punctuation}</span>'
        if part.startswith("**"):
            return f"<strong>{prose(part.strip('*'))}</strong>"
        return html.escape(part)

    return "".join(
        map(piece, re.split(r"(\$\$.+?\$\$|\$.+?\$[.,:;?!)]*|\*\*.+?\*\*)", text, flags=re.S))
    )
