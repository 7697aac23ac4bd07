"""One name for each track, used wherever it is drawn: the settings that tell it from the others."""

from core.settings import Choice, Range

from ..aliases import Json
from ..scene.parts import Method
from ..scene.settings import MODEL, TRAINING
from ..text.numbers import number


def track_names(method: Method, ghost: Method | None) -> list[str]:
    """For each model, and then for the ghost if there is one."""
    models = method.models
    names = [MODEL.options[model] for model in models]
    if ghost is None:
        return names
    if ghost.model not in models:
        own, other = method.in_use(models[0]), ghost.in_use(ghost.model)
        return [_words(own, other), f"ghost: {_words(other, own)}"]
    own, other = method.in_use(ghost.model), ghost.in_use(ghost.model)
    index, both = models.index(ghost.model), len(models) > 1
    prefix = f"{names[index]}, " * both
    if own != other:
        names[index] = prefix + _words(own, other)
    return [*names, f"ghost: {prefix}{_words(other, own)}" if own != other else "ghost"]


def _words(own: Json, other: Json) -> str:
    """A setting that the other does not have follows from a choice that is named already."""
    differing = [key for key in own if key in other and own[key] != other[key]]
    return ", ".join(_setting(key, own[key]) for key in differing)


def _setting(key: str, value: object) -> str:
    setting = TRAINING[key]
    if isinstance(setting, Choice):
        return setting.options[str(value)]
    if isinstance(setting, Range):
        symbols = (word for word in setting.label.split() if len(word.rstrip("₁")) == 1)
        symbol = next(symbols, setting.key)
        return f"{symbol} = {value if isinstance(value, str) else number(float(str(value)))}"
    if key == "start":
        return "a chosen start" if value else "from zero"
    return "standardised" if value else "raw units"
