"""Streamlit, the style sheets and the figures each need the theme's colours in their own file."""

import re
import tomllib
from pathlib import Path

import pytest

from playground.look import DARK, LIGHT

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("theme", "selector", "figures"), [("light", ".lab {", LIGHT), ("dark", ".lab.dark {", DARK)]
)
def test_the_page_the_stage_and_the_figures_share_one_theme(theme, selector, figures):
    sheet = (ROOT / "ui/stage/styles/base.css").read_text(encoding="utf-8")
    stage = dict(re.findall(r"--(\w+): (#\w+)", sheet.split(selector)[1].split("}")[0]))
    page = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))["theme"]
    for name in ("paper", "ink", "muted"):
        assert stage[name] == figures[name]
    assert page[theme] == {
        "primaryColor": stage["accent"],
        "backgroundColor": stage["paper"],
        "secondaryBackgroundColor": stage["wash"],
        "textColor": stage["ink"],
    }
