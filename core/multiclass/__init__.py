"""Three to five classes, made of the problems, fits and runs that two classes use."""

from .fits import MulticlassFit, MulticlassOptimum
from .parts import Part
from .problem import MulticlassProblem
from .run import MulticlassRun

__all__ = ["MulticlassFit", "MulticlassOptimum", "MulticlassProblem", "MulticlassRun", "Part"]
