"""The manual's additions, each made to a copy of the source, reach the whole app."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playground.scene.settings import VIEW

ROOT = Path(__file__).parents[2]
SECTIONS = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8").split("\n## ")[1:]
ASK = """
import sys
from playground.protocol.answer import answer_text
for request in sys.stdin:
    print(answer_text(request))
"""


def add(section, folder):
    """Does as the section says: writes the code, and names it in the list at the foot of a file."""
    file, *others = (folder / path for path in re.findall(r"`(core/\S+\.py)`", section))
    code = re.search(r"```python\n(.*?)```", section, re.S)[1]
    entry, registry = re.search(r"List `(.+?)` in `(\w+)`", section).groups()
    if not file.exists():
        file.write_text(code, encoding="utf-8")
        file, code = others[0], f"from .{file.stem} import {entry}\n"
    head, found, foot = file.read_text(encoding="utf-8").rpartition(f"\n{registry}")
    foot = re.sub(r",\n?([])}]\n)", rf", {entry}\1", foot, count=1)
    file.write_text(f"{head}\n{code}{found}{foot}", encoding="utf-8")


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.split("\n")[0])
def test_the_addition_reaches_every_view(section, tmp_path):
    for package in ("core", "playground"):
        shutil.copytree(ROOT / package, tmp_path / package)
    add(section, tmp_path)
    query, label = (
        re.search(r"open `\?(.+?)`", section)[1],
        re.search(r'[( ]"([A-Z].*?)"', section)[1],
    )
    requests = [
        json.dumps({"link": f"{query}&step=end&view={view}", "show": True, "view": True})
        for view in VIEW.options
    ]
    printed = subprocess.check_output(
        [sys.executable, "-c", ASK], input="\n".join(requests), cwd=tmp_path, text=True
    )
    replies = list(map(json.loads, printed.splitlines()))
    assert len(replies) == len(requests)
    for reply in replies:
        assert not reply.keys() & {"error", "notice"}
        choices = [control for control in reply["show"]["controls"] if "options" in control]
        assert label in [dict(choice["options"])[choice["value"]] for choice in choices]
        assert all(
            "came within" in line for line in reply["frames"][0]["status"]["text"].split("\n")
        )
