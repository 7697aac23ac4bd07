"""Files that other packages ship, found without importing those packages."""

from importlib.util import find_spec
from pathlib import Path


def package_file(package: str, relative_path: str) -> Path | None:
    spec = find_spec(package)
    folders = (spec and spec.submodule_search_locations) or ()
    return next(filter(Path.is_file, (Path(folder, relative_path) for folder in folders)), None)
