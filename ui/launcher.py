"""The `boundary-lab` command: `streamlit run app.py`, from wherever the package is installed."""

import sys
from pathlib import Path

from streamlit.web.cli import main as streamlit


def main() -> None:
    app = Path(__file__).resolve().parent.parent / "app.py"
    streamlit(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
