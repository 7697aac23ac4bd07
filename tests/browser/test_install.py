"""The package, installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig

import psutil
import pytest

from tests.browser.driver import ROOT, Server


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_starts_the_same_app(source, tmp_path, new_tab):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)

    home = tmp_path / "home"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / "python"
    # The dependencies are borrowed from this environment, to spare downloading them again.
    packages = run(python, "-c", "import site; print(site.getsitepackages()[-1])").stdout.strip()
    (tmp_path / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
        (target,) = tmp_path.glob("*.whl")
    else:
        target = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", target)

    program = "from boundary_lab import core; print(core.solve(core.SVM(), [[0], [4]], [0, 1]).b)"
    assert float(run(python, "-c", program).stdout) == pytest.approx(-1)
    assert not (tmp_path / packages / "core").exists()

    command, flag = [scripts / "boundary-lab"], "--server.baseUrlPath=course"
    with Server(flag, command=command, cwd=tmp_path, path="course/") as server:
        lab = new_tab().open(server.url + "?data=moons&n=200&model=svm")
        assert lab.to_end().status().startswith("Exact optimum")
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
