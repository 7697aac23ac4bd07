"""Runs in Pyodide while the site is built, and compiles each module that a visit imports.

Compiling them would otherwise be most of every visitor's wait.
"""

import json
import py_compile
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

PACKAGES, STANDARD_LIBRARY = "/lab/", "/stdlib/"
SHOWN_AS_SOURCE = ("core", "playground")  # all other sources only add to the download


def open_every_scene() -> None:
    """Loads the modules that a visit needs, and fails if a data set or a lesson cannot open."""
    answer_while = import_module("playground.protocol.cancelling").answer_while
    links = [f"data={key}" for key in import_module("playground.real_data").REAL_DATA]
    links += [f"lesson={name}" for name in import_module("playground.lessons").LESSONS]
    for link in ["", *links]:
        request = json.dumps({"link": link, "show": True, "view": True})
        if error := json.loads(answer_while(request, lambda: True)).get("error"):
            raise RuntimeError(f"?{link} does not open in Pyodide: {error}")


def compile_imported() -> None:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes the files' times
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None) or ""
        _, zipped, member = file.partition(".zip/")
        source = Path(STANDARD_LIBRARY, member) if zipped else Path(file)
        if source.suffix != ".py" or not source.exists():
            continue
        ours = name.partition(".")[0] in SHOWN_AS_SOURCE
        target = cache_from_source(file) if ours else f"{source}c"
        py_compile.compile(str(source), target, file, doraise=True, invalidation_mode=unchecked)
        if not ours:
            source.unlink()


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, PACKAGES)
    open_every_scene()
    compile_imported()
