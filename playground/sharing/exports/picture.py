"""The plane as one Plotly figure for a slide. The browser adds the points, and draws it."""

import html
import json
import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...aliases import Floats, Json, Mask
from ...contours import vertices_of
from ...figures.frames import frame
from ...figures.plane import Layer, backdrop, layers
from ...figures.plane.backdrop import positions
from ...figures.plane.legend import probability_scale
from ...figures.theme import AXIS_COLUMNS, Theme
from ...fitting.snapshot import axis_ranges
from ...fitting.trained import Trained, run
from ...messages import Backdrop, Frame, Marks
from ...scene import Scene
from ...scene.sources import credit
from ...text.names import as_text
from .caption import caption

SIDE = 580  # the axes' ranges are square in the model's units, so a square plane has one scale
MARGIN = {"l": 130, "r": 410, "t": 70, "b": 130}
# The app's own font is a web font, which a file on another machine would not have.
FONT = "Helvetica, Arial, sans-serif"
TITLE_COLUMNS, TITLE_LINE = 72, 32  # characters, and pixels
BOUND_EQUALS = "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"
LEGEND_COLUMNS = 34
FOOTNOTE_COLUMNS = 150
# Plotly drops a trace with no vertices, along with its place in the legend.
NOTHING_DRAWN = {"x": [None], "y": [None]}


def picture_json(scene: Scene, step: int, theme: Theme) -> str:
    slide = Slide(run(scene), theme)
    now = frame(slide.trained, slide.layers, step)
    when = "exact optimum" if now["exact"] else f"step {now['step']:,}"
    figure = slide.figure([now], "fitted by hand" if slide.trained.hand_fit else when)
    return json.dumps(figure, allow_nan=False)


class Slide:
    def __init__(self, trained: Trained, theme: Theme) -> None:
        self.trained, self.theme = trained, replace(theme, large=True)
        # Handles for the pointer mean nothing outside the app.
        self.layers = [layer for layer in layers(trained, self.theme) if layer.name != "grips"]

    def figure(self, frames: Sequence[Frame], when: str = "") -> Json:
        """Shows the first frame, with a legend for all of them."""
        drawn = {
            (layer.name, layer.track)  # which the parts of one layer share
            for each in frames
            for layer, marks in zip(self.layers, each["marks"], strict=True)
            if self._shows(layer, marks)
        }
        data = [
            self._trace(layer, marks, (layer.name, layer.track) in drawn)
            for layer, marks in zip(self.layers, frames[0]["marks"], strict=True)
        ]
        # The points go over the shading. Plotly's zorder would do that, but stops animation.
        shades = sum(layer.name in ("shading", "ties") for layer in self.layers)
        still = backdrop(self.trained, self.theme)
        data[shades:shades] = self._class_traces(still)
        shading = next(filter(self._has_scale, self.layers), None)
        if shading and (shading.name, shading.track) in drawn:
            data.append(_colour_bar(shading.legend, self.theme))
        data += filter(None, [_own_swatch(trace) for trace in data])
        layout = self._layout(still["layout"], when, frames[0]["footnote"])
        return {"data": data, "layout": layout, "points": self._points(still, shades)}

    def _class_traces(self, still: Backdrop) -> list[Json]:
        kinds = self.trained.scene.points.y + still["classes"] * ~self.trained.training
        shown = kinds[self._within_axes(positions(self.trained))]
        return [
            style
            | {"name": _wrapped(html.unescape(style["name"]), LEGEND_COLUMNS, lines=2)}
            | {"legendrank": 0, "showlegend": kind in shown}
            for kind, style in enumerate(still["styles"])
        ]

    def _within_axes(self, spots: Floats) -> Mask:
        low, high = np.transpose(axis_ranges(self.trained))
        return np.all((low <= spots) & (spots <= high), axis=1)

    def _shows(self, layer: Layer, marks: Marks) -> bool:
        """Marks on the points may all lie outside the axes. Lines are made to fit them."""
        if layer.style["mode"] == "markers" and marks["x"]:
            return bool(self._within_axes(vertices_of(marks)).any())
        return bool(marks["x"])

    def _has_scale(self, layer: Layer) -> bool:
        named = layer.name == "shading" and bool(layer.legend)
        return named and self.trained.tracks[0].model.has_probability

    def _points(self, still: Backdrop, first_trace: int) -> Json:
        """What the stage's drawing/points.js needs to fill in the classes' traces."""
        points = self.trained.scene.points.to_json()
        return {
            "x": points["x"],
            "y": points["y"],
            "ids": points["ids"],
            "weights": points.get("weights"),
            "unitWeight": still["unitWeight"],
            "classes": still["classes"],
            "hollow": still["hollow"],
            "rails": still["rails"],
            "stacked": still["stacked"],
            "traces": [first_trace + index for index in range(len(still["styles"]))],
        }

    def _trace(self, layer: Layer, marks: Marks, is_drawn: bool) -> Json:
        trace = layer.style | visible(marks)
        if "marker" in marks:
            trace["marker"] = layer.style["marker"] | marks["marker"]
        name = f"shading: {layer.legend}" if layer.name == "shading" else layer.legend
        return trace | {
            "name": _wrapped(name if layer.legend else layer.name, LEGEND_COLUMNS, lines=3),
            "showlegend": bool(layer.legend) and is_drawn and not self._has_scale(layer),
        }

    def _layout(self, layout: Json, when: str, footnote: str) -> Json:
        theme, trained = self.theme, self.trained
        for axis in (layout["xaxis"], layout["yaxis"]):
            name = _wrapped(html.unescape(axis["title"]["text"]), AXIS_COLUMNS, lines=1)
            axis["title"] = {"text": name, "standoff": 12, "font": {"size": 24}}
        title = " · ".join(filter(None, [caption(trained), when if trained.tracks else ""]))
        unbroken = textwrap.wrap(title.replace(" = ", BOUND_EQUALS), TITLE_COLUMNS)
        lines = [line.replace(BOUND_EQUALS, " = ") for line in unbroken]
        margin = MARGIN | {"t": MARGIN["t"] + TITLE_LINE * len(lines[1:])}
        small_print = f"{credit(trained.scene.points)} {footnote}"
        corner = {"xref": "paper", "yref": "paper", "x": 0, "xanchor": "left", "showarrow": False}
        return layout | {
            "width": MARGIN["l"] + SIDE + MARGIN["r"],
            "height": margin["t"] + SIDE + MARGIN["b"],
            "margin": margin | {"autoexpand": False},
            "paper_bgcolor": theme.colour("paper"),
            "plot_bgcolor": theme.colour("paper"),
            "font": {"family": FONT, "size": 20, "color": theme.colour("ink")},
            "showlegend": True,
            "legend": {
                "x": 1.04,
                "y": 1,
                "xanchor": "left",
                "yanchor": "top",
                "traceorder": "normal",
                "itemclick": False,
                "itemdoubleclick": False,
            },
            "annotations": [
                corner
                | {"text": "<br>".join(map(as_text, lines)) or " ", "align": "left"}
                | {"y": 1.03, "yanchor": "bottom", "font": {"size": 24}},
                corner
                | {"text": _wrapped(small_print, FOOTNOTE_COLUMNS, lines=2), "align": "left"}
                | {"y": -0.145, "yanchor": "top"}
                | {"font": {"size": 13, "color": theme.colour("muted")}},
            ],
        }


def _own_swatch(trace: Json) -> Json | None:
    """Hands a trace's place in the legend to a stand-in, where its own look would mislead."""
    if not trace.get("showlegend"):
        return None
    if "standoff" in trace.get("marker", {}):  # it would sit beside its place
        theme: Json = {"marker": trace["marker"] | {"standoff": 0}}
    elif "fillcolor" in trace:  # one layer of shading is too faint to see
        colour = trace["fillcolor"].rpartition(",")[0] + ",0.3)"
        theme = {"mode": "markers", "fill": "none", "marker": {"symbol": "square", "size": 20}}
        theme["marker"] |= {"color": colour}
    else:
        return None
    trace["showlegend"] = False
    return trace | theme | NOTHING_DRAWN | {"showlegend": True, "legendrank": 1001}


def _colour_bar(title: str, theme: Theme) -> Json:
    """An empty trace that carries the shading's scale, below the legend."""
    colours = probability_scale(theme)
    stops = [[(k + end) / len(colours), it] for k, it in enumerate(colours) for end in (0, 1)]
    bar = {
        "title": {"text": _wrapped(title, LEGEND_COLUMNS, lines=2), "side": "top"},
        "orientation": "h",
        "x": 1.04,
        "xanchor": "left",
        "y": 0,
        "yanchor": "bottom",
        "len": 0.6,
        "thickness": 22,
        "tickvals": [0, 0.5, 1],
        "outlinecolor": theme.colour("muted", 0.4),
    }
    marker = {"color": [0], "cmin": 0, "cmax": 1, "colorscale": stops, "colorbar": bar}
    trace = {"type": "scatter", "mode": "markers", "name": "scale", "marker": marker}
    return trace | NOTHING_DRAWN | {"showlegend": False, "legendrank": 1001}


def visible(marks: Marks) -> Json:
    return {**marks} if marks["x"] else {**marks, **NOTHING_DRAWN}


def _wrapped(text: str, columns: int, lines: int) -> str:
    """Plotly never breaks a line itself."""
    parts = textwrap.wrap(text, columns)
    if len(parts) > lines:
        parts = [*parts[: lines - 1], " ".join(parts[lines - 1 :])[: columns - 1] + "…"]
    return "<br>".join(map(as_text, parts)) or " "
