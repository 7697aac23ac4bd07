"""The plane as one Plotly figure for a slide. The browser adds the points, and draws it."""

import html
import json
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from ...aliases import Json
from ...figures.frames import frame
from ...figures.plane import Layer, backdrop, layers
from ...figures.theme import AXIS_COLUMNS, Theme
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
        data = [
            self._trace(layer, [each["marks"][index] for each in frames])
            for index, layer in enumerate(self.layers)
        ]
        # The points go over the shading. Plotly's zorder would do that, but stops animation.
        shades = sum(layer.name == "shading" for layer in self.layers)
        still = backdrop(self.trained, self.theme)
        data[shades:shades] = map(_class_trace, still["styles"])
        data += filter(None, [_own_swatch(trace) for trace in data])
        layout = self._layout(still["layout"], when, frames[0]["footnote"])
        return {"data": data, "layout": layout, "points": self._points(still, shades)}

    def _points(self, still: Backdrop, first_trace: int) -> Json:
        """What the stage's drawing/points.js needs to fill in the classes' traces."""
        points = self.trained.scene.points.to_json()
        return {
            "x": points["x"],
            "y": points["y"],
            "ids": points["ids"],
            "hollow": still["hollow"],
            "rails": still["rails"],
            "stacked": still["stacked"],
            "traces": [first_trace + index for index in range(len(still["styles"]))],
        }

    def _trace(self, layer: Layer, marks: list[Marks]) -> Json:
        trace = layer.style | visible(marks[0])
        if "marker" in marks[0]:
            trace["marker"] = layer.style["marker"] | marks[0]["marker"]
        name = f"shading: {layer.legend}" if layer.name == "shading" else layer.legend
        return trace | {
            "name": _wrapped(name if layer.legend else layer.name, LEGEND_COLUMNS, lines=3),
            "showlegend": bool(layer.legend) and any(each["x"] for each in marks),
        }

    def _layout(self, layout: Json, when: str, footnote: str) -> Json:
        theme, trained = self.theme, self.trained
        for axis in (layout["xaxis"], layout["yaxis"]):
            name = _wrapped(html.unescape(axis["title"]["text"]), AXIS_COLUMNS, lines=1)
            axis["title"] = {"text": name, "standoff": 12, "font": {"size": 24}}
        title = " · ".join(filter(None, [caption(trained), when if trained.tracks else ""]))
        small_print = f"{credit(trained.scene.points)} {footnote}"
        corner = {"xref": "paper", "yref": "paper", "x": 0, "xanchor": "left", "showarrow": False}
        return layout | {
            "width": MARGIN["l"] + SIDE + MARGIN["r"],
            "height": MARGIN["t"] + SIDE + MARGIN["b"],
            "margin": MARGIN | {"autoexpand": False},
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
                corner | {"text": title, "y": 1.03, "yanchor": "bottom", "font": {"size": 24}},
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


def _class_trace(trace: Json) -> Json:
    name = _wrapped(html.unescape(trace["name"]), LEGEND_COLUMNS, lines=2)
    return trace | {"name": name, "legendrank": 0, "showlegend": True}


def layer_indices(figure: Json) -> list[int]:
    """The traces that a frame's marks belong to: all but the classes and the stand-ins."""
    return [index for index, trace in enumerate(figure["data"]) if "legendrank" not in trace]


def visible(marks: Marks) -> Json:
    return {**marks} if marks["x"] else {**marks, **NOTHING_DRAWN}


def _wrapped(text: str, columns: int, lines: int) -> str:
    """Plotly never breaks a line itself."""
    parts = textwrap.wrap(text, columns)
    if len(parts) > lines:
        parts = [*parts[: lines - 1], " ".join(parts[lines - 1 :])[: columns - 1] + "…"]
    return "<br>".join(map(as_text, parts)) or " "
