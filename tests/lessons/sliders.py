"""The values that a student can reach on the stage's sliders."""

import math
import re
from pathlib import Path

import numpy as np

from core.settings import Range
from playground.settings import SETTINGS
from playground.sources import RECIPE

SOURCE = (Path(__file__).parents[2] / "ui" / "stage" / "controls.js").read_text(encoding="utf-8")
LOG_NOTCH = float(re.search(r"const LOG_NOTCH = ([\d.]+);", SOURCE)[1])
RANGES = {key: it for key, it in {**SETTINGS, **RECIPE}.items() if isinstance(it, Range)}


def notches(key):
    """As controls.js places them. A browser test walks a real slider to confirm it."""
    setting = RANGES[key]
    if not setting.log:
        step = 1 if setting.whole else 0.01
        return np.arange(setting.low, setting.high + step / 2, step).round(2).tolist()
    powers = np.arange(math.log10(setting.low), math.log10(setting.high) + LOG_NOTCH / 2, LOG_NOTCH)
    values = (min(float(f"{10**power:.2g}"), setting.high) for power in powers)
    return [0] * setting.zero + sorted({round(it) if setting.whole else it for it in values})


def check_within_reach(beat, change):
    """A value that the task or answer names needs its control, and a notch unless it is typed."""
    numerals = re.findall(r"\d+(?:[.,]\d+)*", f"{beat.task} {beat.answer}")
    named = {float(numeral.replace(",", "")) for numeral in numerals}
    for key, value in change.items():
        if key in RANGES and value in named and value != beat.scene[key]:
            assert key in beat.controls, f"{key} has no control"
            typed = re.search(rf"Type {key}", beat.task)
            assert typed or value in notches(key), f"the slider for {key} skips {value}"
