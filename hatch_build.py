"""Rewrites our absolute imports as the wheel is built: `core` becomes `boundary_lab.core`."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("core", "playground", "ui")
_OURS = rf"(?=(?:{'|'.join(PACKAGES)})\b)"


def with_installed_imports(source: str) -> str:
    source = re.sub(rf"(?m)^( *)from {_OURS}", r"\1from boundary_lab.", source)
    return re.sub(rf"(?m)^( *)import {_OURS}", r"\1from boundary_lab import ", source)


class RewriteImports(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError(
                "Boundary Lab has no editable install, because installing rewrites its imports. "
                "Use `pip install .`, or work in the checkout, where `import core` works as it is."
            )
        root = Path(self.root)
        modules = {
            path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
            for package in PACKAGES
            for path in (root / package).rglob("*.py")
        }
        modules["app/app.py"] = (root / "app.py").read_text(encoding="utf-8")
        modules["__init__.py"] = '"""Boundary Lab. The maths is in `boundary_lab.core`."""\n'

        self._copies = TemporaryDirectory()
        for name, source in modules.items():
            copy = Path(self._copies.name, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(with_installed_imports(source), encoding="utf-8", newline="\n")
        build_data["force_include"][self._copies.name] = "boundary_lab"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copies.cleanup()
