"""The lessons. Each is one file in this folder that defines LESSON; its name is the file's."""

from importlib import import_module
from pkgutil import iter_modules

from .lesson import Beat, Lesson

_found = {
    module.name.replace("_", "-"): import_module(f".{module.name}", __name__).LESSON
    for module in iter_modules(__path__)
    if module.name != "lesson"
}
LESSONS: dict[str, Lesson] = dict(sorted(_found.items(), key=lambda item: item[1].position))

__all__ = ["LESSONS", "Beat", "Lesson"]
