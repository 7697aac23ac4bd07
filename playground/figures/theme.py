"""Colours, sizes and the plain-dict Plotly pieces that every figure shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..aliases import Json
from ..text.names import as_text, brief

AXIS_COLUMNS = 46
CLASS_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "cross")
SYMBOL_SIZES = (1, 1.15, 0.88, 0.92, 1.05)  # at which the shapes look equally large
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'

# `make generate` copies these to the style sheet and to Streamlit's configuration.
# Blue and orange stay apart under every common kind of colour blindness. The next two classes
# follow Okabe and Ito's palette, and the last differs from them all in lightness.
LIGHT = {
    "paper": "#ffffff",
    "ink": "#1c2430",
    "muted": "#5b6675",
    "class 0": "#1f6fc4",
    "class 1": "#e07b00",
    "class 2": "#009e73",
    "class 3": "#d878b0",
    "class 4": "#54401f",
    "second": "#7a3fc0",
    "optimum": "#0b8a68",
    "wrong": "#c2143c",
    "panel": "#f3f5f8",
    "rule": "#d5dae2",
    "accent": "#1f6fc4",
    "good": "#0b7a5c",
    "warning": "#b3123a",
}
DARK = {
    "paper": "#11151c",
    "ink": "#eef1f6",
    "muted": "#a0aab8",
    "class 0": "#57a8ff",
    "class 1": "#ffab3d",
    "class 2": "#1fb587",
    "class 3": "#f29ccb",
    "class 4": "#f3efc4",
    "second": "#c9a2ff",
    "optimum": "#43d6a8",
    "wrong": "#ff5c7f",
    "panel": "#1c222c",
    "rule": "#38414f",
    "accent": "#57a8ff",
    "good": "#43d6a8",
    "warning": "#ff7d98",
}


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    large: bool = False  # for a projector
    orbit: Sequence[float] | None = None  # a 3-D view's angles, once it has been dragged
    rise: float = 1.0  # how far the points have risen onto the lifted view's bowl

    def colour(self, name: str, opacity: float = 1) -> str:
        red, green, blue = bytes.fromhex((DARK if self.dark else LIGHT)[name][1:])
        return f"rgba({red},{green},{blue},{opacity})"

    def size(self, pixels: float) -> float:
        return round(pixels * (1.4 if self.large else 1), 1)

    def line(self, colour: str, width: float, dash: str = "solid", opacity: float = 1) -> Json:
        line = {"color": self.colour(colour, opacity), "width": self.size(width), "dash": dash}
        return {"type": "scatter", "mode": "lines", "line": line, "showlegend": False}

    def fill(self, colour: str, opacity: float) -> Json:
        fill = {"fill": "toself", "fillcolor": self.colour(colour, opacity)}
        return {"type": "scatter", "mode": "none", "showlegend": False, **fill}

    def marks(self, colour: str, symbol: str, size: float, stroke: float = 1.5) -> Json:
        """Filled symbols get a rim of paper, so that they stay apart in a crowd."""
        rim = self.colour(colour if symbol.endswith(("-open", "-thin")) else "paper")
        marker = {
            "symbol": symbol,
            "size": self.size(size),
            "color": self.colour(colour),
            "line": {"width": self.size(stroke), "color": rim},
        }
        return {"type": "scatter", "mode": "markers", "marker": marker, "showlegend": False}

    def class_marks(self, label: int, size: float, hollow: bool = False) -> Json:
        symbol = CLASS_SYMBOLS[label] + "-open" * hollow
        size *= SYMBOL_SIZES[label]
        return self.marks(f"class {label}", symbol, size, 1.6 if hollow else size / 14)

    def axis(self, title: str = "", **more: Any) -> Json:
        return {
            "title": {"text": as_text(brief(title, AXIS_COLUMNS)), "standoff": 4},
            "gridcolor": self.colour("muted", 0.12),
            "zerolinecolor": self.colour("muted", 0.3),
            "exponentformat": "power",
            "minexponent": 6,
            "fixedrange": True,
            **more,
        }

    def layout(self, **more: Any) -> Json:
        return {
            "font": {"family": FONT, "size": self.size(12.5), "color": self.colour("muted")},
            "paper_bgcolor": self.colour("paper", 0),
            "plot_bgcolor": self.colour("paper", 0),
            "margin": {"l": self.size(48), "r": 10, "t": 8, "b": self.size(38)},
            "showlegend": False,
            "hovermode": False,
            **more,
        }
