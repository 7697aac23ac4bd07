"""Which settings the Evaluation tab varies, and over which values."""

import math
from typing import Any

import numpy as np

import core
from core.validation import variable

from ..aliases import Floats
from .parts import Method
from .settings import MAP, VARY

# Where data of a very different scale need it, γ's values shift by powers of ten.
GAMMA_SHIFTS = (-2, 1)  # the most that keeps them on the slider
CURVES = {"C": (-3, 5), "l2": (-3, 3), "l1": (-3, 3), "gamma": (-2, 2)}  # powers of ten
MAP_PENALTIES = {"C": (-2, 3), "l2": (-3, 2)}
FOUR: dict[str, list[float]] = {
    "C": [0.01, 0.1, 1, 100],
    "l2": [0.01, 1, 10, 100],
    "l1": [0.01, 1, 3, 10],
    "gamma": [0.01, 0.1, 1, 10],
    "degree": [1, 2, 3, 6],
}


def options(method: Method, with_map: bool) -> list[str]:
    """The values of the setting `vary` that mean something here, the most telling first."""
    keys = {key for model in method.models for key in variable(method.built_model(model))}
    if with_map and method.features == core.RBF.key:
        keys.add(MAP)
    return [key for key in VARY.options if key in keys]


def varied(method: Method, wanted: str, with_map: bool) -> tuple[str, core.Model]:
    """What is varied, and the first of the method's models that has it."""
    offered = options(method, with_map)
    key = wanted if wanted in offered else offered[0]
    models = map(method.built_model, method.models)
    return key, next(it for it in models if key in (MAP, *variable(it)))


def swept(key: str, model: core.Model, shift: int) -> dict[str, list[Any]]:
    """The values for each axis of a curve or a map."""
    if key == MAP:
        penalty = variable(model)[0]
        return {penalty: _ones_and_threes(*MAP_PENALTIES[penalty]), **swept("gamma", model, shift)}
    if key == "degree":
        return {key: [1, 2, 3, 4, 5, 6]}
    return {key: _ones_and_threes(*(end + shift * (key == "gamma") for end in CURVES[key]))}


def four_values(key: str, shift: int) -> list[Any]:
    return [float(f"{it}e{shift}") for it in FOUR[key]] if key == "gamma" else FOUR[key]


def gamma_shift(x: Floats, standardise: bool) -> int:
    """0 for points that spread over a few units, as on the plane."""
    variance = 1.0 if standardise else float(x.var(axis=0).mean()) or 1.0
    return int(np.clip(math.trunc(-math.log10(variance / 3)), *GAMMA_SHIFTS))


def _ones_and_threes(low: int, high: int) -> list[float]:
    """1, 3, 10, 30, ...: round numbers that are almost evenly spaced on a log scale."""
    return [float(f"{digit}e{power}") for power in range(low, high + 1) for digit in (1, 3)][:-1]
