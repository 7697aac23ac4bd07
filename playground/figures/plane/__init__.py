"""The main picture: the axes and points, and the layers that move over them."""

from .backdrop import backdrop
from .layer import Layer, track_colour, track_line, with_legend
from .layers import every_layer, layers, switched_on
from .legend import class_pairs, legend
from .marks import boundary as boundary_marks

__all__ = [
    "Layer",
    "backdrop",
    "boundary_marks",
    "class_pairs",
    "every_layer",
    "layers",
    "legend",
    "switched_on",
    "track_colour",
    "track_line",
    "with_legend",
]
