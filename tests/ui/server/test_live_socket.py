"""The live socket of a real server on loopback."""

import gzip
import json
import socket as sockets
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.protocol.request import LARGEST_REQUEST
from tests.browser.driver import Server

HEAVY = "data=moons&n=5000&model=both&features=rbf&gamma=100"
LISTED = "https://listed.example"


@pytest.fixture(scope="module")
def server():
    hosts = [f"--server.allowedHosts={host}" for host in ("127.0.0.1", "*.school.example")]
    with Server(*hosts, f"--server.corsAllowedOrigins={LISTED}") as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def dial(server):
    """Always connects to our server: `host` is only the name that the request gives it."""
    own = f"127.0.0.1:{server.port}"

    def dial(origin=f"http://{own}", host=own, **headers):
        wire = sockets.create_connection(("127.0.0.1", server.port))
        address = f"ws://{host}/lab/socket"
        return connect(address, sock=wire, origin=origin, additional_headers=headers, max_size=None)

    return dial


def send(socket, **request):
    socket.send(json.dumps(request))


def receive(socket):
    return json.loads(socket.recv(timeout=60))


def ask(socket, **request):
    send(socket, **request)
    return receive(socket)


@pytest.mark.parametrize(
    "caller",
    [
        {},
        {"origin": "https://lab.school.example", "host": "lab.school.example"},
        {"origin": "https://public.example", "X-Forwarded-Host": "public.example, inner.example"},
        {"origin": LISTED},
    ],
    ids=["same origin", "allowed host", "behind a proxy", "listed origin"],
)
def test_our_own_page_is_answered(dial, caller):
    with dial(**caller) as socket:
        reply = ask(socket, id=7, link="n=20", show=True)
    assert (reply["id"], len(reply["points"]["y"])) == (7, 20)


@pytest.mark.parametrize(
    "caller",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": f"{LISTED}.other.example"},
        {"origin": "null"},
        {"origin": "http://["},
        {"origin": None},
        {"origin": "http://rebound.example", "host": "rebound.example"},
        {"origin": "http://notschool.example", "host": "notschool.example"},
    ],
    ids=str,
)
def test_other_pages_are_refused(dial, caller):
    with pytest.raises(InvalidStatus, match="403"), dial(**caller):
        pass


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (" " * (LARGEST_REQUEST + 1), 1009),
        (b"{}", 1003),
        ("{", 1007),
        ("[]", 1007),
        ("[" * 100_000, 1007),
        ('{"step": "last"}', 1007),
        ('{"unheard_of": 1}', 1007),
    ],
    ids=["oversized", "binary", "cut off", "a list", "deep", "wrong type", "unknown field"],
)
def test_what_the_stage_never_sends_closes_the_socket(dial, message, code):
    with dial() as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            receive(socket)
    assert closed.value.rcvd.code == code


@pytest.mark.parametrize(
    "invalid",
    [
        {"link": "n=1000000000"},
        {"change": {"model": "forest"}},
        {"points": {"x": [[1, 2]], "y": [0]}},
        {"state": {"points": 3}},
        {"file": "no scene"},
    ],
    ids=str,
)
def test_an_invalid_scene_gets_an_error_and_the_socket_stays_open(dial, invalid):
    with dial() as socket:
        assert ask(socket, id=1, **invalid).keys() == {"id", "error"}
        assert "frames" in ask(socket, id=2)


def test_the_newest_request_replaces_a_slow_one(dial):
    with dial() as socket, dial() as other:
        send(socket, id=1, link=HEAVY, show=True)
        ask(other)  # by now the slow one has begun
        assert ask(socket, id=2)["id"] == 2
        assert ask(socket, id=3)["id"] == 3


def test_a_visitor_is_answered_while_heavy_requests_outnumber_the_slots(dial):
    with ExitStack() as stack:
        light, *heavy = (stack.enter_context(dial()) for _ in range(9))
        for seed, socket in enumerate(heavy):
            send(socket, link=f"{HEAVY}&seed={seed + 1}", show=True)
        for seed in range(3):
            assert "show" in ask(light, link=f"model=svm&seed={seed}", show=True)
        for socket in heavy:
            with pytest.raises(TimeoutError):
                socket.recv(timeout=0)


def test_plotly_comes_compressed_and_only_once(server):
    def get(headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", "/lab/plotly.min.js", headers=headers)
            response = connection.getresponse()
            return response, response.read()

    packed, body = get({"Accept-Encoding": "gzip"})
    assert gzip.decompress(body) == get({})[1]
    assert (
        get({"Accept-Encoding": "gzip", "If-None-Match": packed.headers["ETag"]})[0].status == 304
    )
