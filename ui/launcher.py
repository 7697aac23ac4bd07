"""The `boundary-lab` command: `streamlit run app.py`, from wherever the package is installed."""

import sys
from pathlib import Path

from streamlit.web.cli import main as streamlit


def main() -> None:
    app = Path(__file__).resolve().parents[1] / "app" / "app.py"  # where hatch_build.py puts it
    streamlit(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
