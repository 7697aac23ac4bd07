"""A step's arithmetic, in symbols and in numbers, so that a student can check it on paper."""

from .gradient_terms import Terms, gradient_terms, terms
from .latex import Lines
from .rules import stationarity, working
from .update import Update

__all__ = ["Lines", "Terms", "Update", "gradient_terms", "stationarity", "terms", "working"]
