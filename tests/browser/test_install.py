"""The package, installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil
import pytest

from tests.browser.driver import ROOT, Server

PIP = (sys.executable, "-m", "pip")

USE_THE_LIBRARY = """
import pickle, pkgutil, sys
from importlib import import_module
from importlib.util import find_spec

import boundary_lab
from boundary_lab import core
from boundary_lab.playground.real_data import REAL_DATA
from boundary_lab.playground.tables import read_points

for module in pkgutil.walk_packages(boundary_lab.__path__, "boundary_lab."):
    import_module(module.name)
assert not [name for name in ("core", "playground", "ui") if name in sys.modules or find_spec(name)]

for data in REAL_DATA.values():
    x, y = data.make()
    assert len(x) == len(y) > 0
points = read_points(b"hours,passed\\n0,no\\n4,yes")
sys.stdout.write(pickle.dumps(core.solve(core.SVM(), points.x, points.y)).hex())
"""
LOAD_A_FIT = "import pickle, sys; print(pickle.loads(bytes.fromhex(sys.argv[1])).b)"

# Runs as the command's interpreter starts, and keeps a list of what is ever on its path.
RECORD_THE_PATH = """
import pathlib, sys
log, seen = open(pathlib.Path(__file__).with_name("path.txt"), "a", buffering=1), set()
def record(event, _):
    if event == "import":
        log.writelines(f"{folder}\\n" for folder in set(sys.path) - seen)
        seen.update(sys.path)
sys.addaudithook(record)
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_library_and_the_command_work_once_installed(source, tmp_path, new_tab):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    home = tmp_path / "home"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / "python"
    # The dependencies are borrowed from this environment, to spare downloading them again.
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[-1])"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)  # by way of the sdist
        (target,) = tmp_path.glob("*.whl")
    else:
        target = f"git+{ROOT.as_uri()}"
    run(*PIP, "--python", python, "install", "--no-deps", target)

    pickled = run(python, "-c", USE_THE_LIBRARY)
    assert float(run(python, "-c", LOAD_A_FIT, pickled)) == pytest.approx(-1)

    (packages / "record_the_path.py").write_text(RECORD_THE_PATH)
    (packages / "record_the_path.pth").write_text("import record_the_path")
    command, flag = [scripts / "boundary-lab"], "--server.baseUrlPath=course"
    with Server(flag, command=command, cwd=tmp_path, path="course/") as server:
        lab = new_tab().open(server.url + "?data=moons&n=200&model=svm")
        assert lab.to_end().status().startswith("Exact optimum")
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    path = [tmp_path / folder for folder in (packages / "path.txt").read_text().splitlines()]
    assert any((folder / "app.py").exists() for folder in path)
    ours = [folder / name for folder in path for name in ("core", "playground", "ui")]
    assert not list(filter(Path.exists, ours))


def test_an_editable_install_is_refused_with_the_alternatives(tmp_path):
    command = [*PIP, "install", "--no-deps", "--target", tmp_path, "--editable", ROOT]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "no editable install" in done.stdout + done.stderr
