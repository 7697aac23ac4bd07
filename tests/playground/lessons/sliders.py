"""The values that a student can reach on the stage's sliders."""

import re

import numpy as np

from core.settings import Range
from playground.protocol import controls
from playground.scene.settings import SETTINGS
from playground.scene.sources import RECIPE

RANGES = {key: it for key, it in {**SETTINGS, **RECIPE}.items() if isinstance(it, Range)}


def notches(key):
    """A browser test walks a real slider to confirm these."""
    setting = RANGES[key]
    if setting.log:
        return controls.notches(setting)
    step = 1 if setting.whole else 0.01
    return np.arange(setting.low, setting.high + step / 2, step).round(2).tolist()


def check_within_reach(beat, change):
    """A value that the task or answer names needs its control, and a notch unless it is typed."""
    numerals = re.findall(r"\d+(?:[.,]\d+)*", f"{beat.task} {beat.answer}")
    named = {float(numeral.replace(",", "")) for numeral in numerals}
    for key, value in change.items():
        if key in RANGES and value in named and value != beat.scene[key]:
            assert key in beat.controls, f"{key} has no control"
            typed = re.search(rf"Type {key}", beat.task)
            assert typed or value in notches(key), f"the slider for {key} skips {value}"
