import sys

import pytest


@pytest.fixture(autouse=True)
def no_windows(monkeypatch, request):
    """An exported script plots its fit, which only the tests that ask for `pyplot` wait for."""
    monkeypatch.setenv("MPLBACKEND", "Agg")
    if "pyplot" not in request.fixturenames:
        monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
