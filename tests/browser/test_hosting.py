"""The Streamlit app behind nginx: in a frame as on Community Cloud, and as two replicas."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest

from hosting.health import is_healthy
from tests.browser.driver import ROOT, Lab, Server, free_port

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

BASE = "boundary-lab"
POINTS = [(-3, -2, 0), (-2, -3, 0), (2, 3, 1), (3, 2, 1)]

# A page that owns the address, with the app in a frame at /~/+/ and the live socket blocked.
CLOUD = """
server {
    listen 127.0.0.1:PORT;
    location = / {
        default_type text/html;
        return 200 '<body style="margin:0"><iframe src="/~/+/$is_args$args"
                    style="border:0;display:block;width:100vw;height:100vh"></iframe>';
    }
    location = /~/+/lab/socket { return 403; }
    location /~/+/ {
        proxy_pass APP;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
    }
}"""


@contextmanager
def nginx(folder, port, http_block):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {scratch}\n{http_block}\n}}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


def draw_and_train(lab):
    for point in POINTS:
        lab.place(*point)
    with lab.refit():
        lab.choose("Model", "SVM")
    assert len(lab.to_end().points("support vectors")) >= 2


def test_in_a_frame_with_the_live_socket_blocked(server, new_tab, tmp_path):
    def framed(url):
        tab = new_tab(reduced_motion="reduce")
        tab.page.goto(url)
        lab = Lab(tab.page, tab.page.frames[1])
        return lab.settle()

    port = free_port()
    with nginx(tmp_path, port, replaced(CLOUD, {"PORT": str(port), "APP": server.url})) as url:
        lab = framed(f"{url}?data=plane")
        draw_and_train(lab)
        assert "model=svm" in lab.page.url
        assert "points=" in lab.page.url
        link = lab.copy_link()
        assert link.startswith(f"{url}?")
        assert framed(link).trace("boundary") == lab.trace("boundary")


def frames_of(websocket):
    """A list that grows as frames arrive."""
    frames = []
    websocket.on("framereceived", lambda frame: frames.append(frame))
    return frames


def has_visitors(replica):
    connections = psutil.Process(replica.process.pid).net_connections()
    return any(connection.status == psutil.CONN_ESTABLISHED for connection in connections)


def test_stopping_the_replica_in_use_loses_no_points(new_tab, tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_BASE_URL_PATH", BASE)
    with Server(path=f"{BASE}/") as first, Server(path=f"{BASE}/") as second:
        port = free_port()
        addresses = {
            "listen 8080": f"listen 127.0.0.1:{port}",
            "127.0.0.1:8501;": f"127.0.0.1:{first.port};",
            "127.0.0.1:8502;": f"127.0.0.1:{second.port};",
        }
        recipe = replaced((ROOT / "hosting" / "nginx.conf").read_text(), addresses)
        with nginx(tmp_path, port, recipe) as url:
            lab, sockets = new_tab(reduced_motion="reduce"), {}
            lab.page.on("websocket", lambda opened: sockets.update({opened: frames_of(opened)}))
            lab.open(f"{url}{BASE}/?data=plane")
            draw_and_train(lab)
            assert any(frames for each, frames in sockets.items() if "/lab/socket" in each.url)
            sockets.clear()

            (in_use,) = filter(has_visitors, (first, second))
            monkeypatch.setenv("STREAMLIT_SERVER_PORT", str(in_use.port))
            assert is_healthy()
            in_use.stop()
            assert not is_healthy()

            with lab.refit():
                lab.place(0.5, 1, 1)
            assert lab.number("points") == len(POINTS) + 1
            # Once the other replica has drawn the sidebar, that drives the stage again.
            deadline = time.monotonic() + 30
            while "control-model" not in str(list(sockets.values())):
                assert time.monotonic() < deadline
                lab.page.wait_for_timeout(50)
            with lab.refit():
                lab.choose("Model", "Logistic")
            assert lab.number("points") == len(POINTS) + 1
