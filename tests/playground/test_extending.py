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
MANUAL = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
SECTIONS = {section.split("\n")[0]: section for section in MANUAL.split("\n## ")[1:]}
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


def add_view(section, folder):
    file, registry, tabs = (
        folder / it for it in re.findall(r"`(playground/\S+\.py)`", section) if "messages" not in it
    )
    file.write_text(re.search(r"```python\n(.*?)```", section, re.S)[1], encoding="utf-8")
    entry, name = re.search(r'`(".+?")` in `TABS`', section)[1], file.stem
    with registry.open("a", encoding="utf-8") as text:
        text.write(f"from .{name} import {name}\nVIEWS['{name}'] = {name}\n")
    declared = tabs.read_text("utf-8").replace('"Evaluation": {', f'"Evaluation": {{{entry}, ')
    tabs.write_text(declared, encoding="utf-8")


def replies_from(folder, queries):
    requests = (json.dumps({"link": query, "show": True, "view": True}) for query in queries)
    printed = subprocess.check_output(
        [sys.executable, "-c", ASK], input="\n".join(requests), cwd=folder, text=True
    )
    return list(map(json.loads, printed.splitlines()))


@pytest.fixture
def source(tmp_path):
    for package in ("core", "playground"):
        shutil.copytree(ROOT / package, tmp_path / package)
    return tmp_path


def test_a_new_view_gets_a_tab_and_draws(source):
    add_view(SECTIONS["A view"], source)
    (reply,) = replies_from(source, ["view=histogram&step=end"])
    assert ["histogram", "Margins"] in reply["show"]["tabs"][-1]["views"]
    assert sum(reply["view"]["figure"]["data"][0]["y"]) == 2 * 60


@pytest.mark.parametrize("title", ["An optimiser", "A kernel", "A data set"])
def test_the_addition_reaches_every_view(title, source):
    add(section := SECTIONS[title], source)
    query, label = (
        re.search(r"open `\?(.+?)`", section)[1],
        re.search(r'[( ]"([A-Z].*?)"', section)[1],
    )
    replies = replies_from(source, [f"{query}&step=end&view={view}" for view in VIEW.options])
    assert len(replies) == len(VIEW.options)
    for reply in replies:
        assert not reply.keys() & {"error", "notice"}
        choices = [control for control in reply["show"]["controls"] if "options" in control]
        assert label in [dict(choice["options"])[choice["value"]] for choice in choices]
        assert all(
            "came within" in line for line in reply["frames"][0]["status"]["text"].split("\n")
        )
