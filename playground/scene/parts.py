"""A scene's settings as typed values: what trains, kept apart from what only shows.

Each part is built from checked values by name, and gives them back by name for links and controls.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import core
from core.settings import arguments

from ..aliases import Json
from .settings import LAYERS, OPTIMISER, PARAMETERS


@dataclass(frozen=True)
class Method:
    """How to train: the model, its features and its optimiser."""

    model: str  # or "both"
    features: str
    ascent: str
    descent: str
    standardise: bool
    start: tuple[float, ...]
    parameters: Mapping[str, Any]  # C, gamma, rate and the others that `core` declares

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Method":
        return cls(**_own(cls, values), parameters={key: values[key] for key in PARAMETERS})

    def values(self) -> Json:
        return {**_own(type(self), vars(self), but="parameters"), **self.parameters}

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(key for key in core.MODELS if self.model in (key, "both"))

    def kinds(self, model: str) -> tuple[Any, Any, Any]:
        """The classes of one of its models, of the features and of that model's optimiser."""
        optimiser = core.OPTIMISERS[model][getattr(self, OPTIMISER[model].key)]
        return core.MODELS[model], core.FEATURES[self.features], optimiser

    def build(self, kind: Any, **more: Any) -> Any:
        """A model, a feature map or an optimiser, with these settings."""
        return kind(**arguments(kind.settings, self.parameters), **more)

    def built_model(self, model: str) -> core.Model:
        return self.build(core.MODELS[model], features=self.build(core.FEATURES[self.features]))

    def runnable(self, classes: int) -> "Method":
        """The same, with the default in place of an optimiser that cannot train its model."""
        method = self
        for model in self.models:
            able = core.optimisers_for(self.built_model(model), classes)
            if self.kinds(model)[2] not in able:
                stand_in: Json = {OPTIMISER[model].key: able[0].key}
                method = replace(method, **stand_in)
        return method

    def in_use(self, model: str) -> Json:
        """The settings that decide the run of one of its models."""
        declared = [setting.key for kind in self.kinds(model) for setting in kind.settings]
        keys = ["features", OPTIMISER[model].key, *declared, "standardise", "start"]
        values = self.values()
        return {"model": model} | {key: values[key] for key in keys}


@dataclass(frozen=True)
class Split:
    """Which points are held out of training."""

    share: float
    seed: int

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Split":
        return cls(values["test"], values["split"])

    def values(self) -> Json:
        return {"test": self.share, "split": self.seed}


@dataclass(frozen=True)
class Display:
    """What only shows. No change here causes a fit."""

    view: str
    threshold: float
    cutoff: float
    page: int
    folds: int
    vary: str  # the setting that the Evaluation tab compares values of
    hand: tuple[float, ...]  # the grips of a line fitted by hand, if there is one
    scale: float
    chosen: int  # the id of the measured point
    bump: int  # the id of the support vector whose kernel bump shows
    probe: tuple[float, ...]
    focus: str  # with many classes, the class or the pair that is singled out
    zoom: tuple[float, ...]  # ranges that the person chose, in place of the viewport
    layers: frozenset[str]  # those that are on

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Display":
        layers = frozenset(layer.key for layer in LAYERS if values[layer.key])
        return cls(**_own(cls, values), layers=layers)

    def values(self) -> Json:
        switches = {layer.key: layer.key in self.layers for layer in LAYERS}
        return _own(type(self), vars(self), but="layers") | switches


def _own(part: Any, values: Mapping[str, Any], but: str = "") -> Json:
    return {it.name: values[it.name] for it in fields(part) if it.name in values and it.name != but}
