import pytest

from tests.browser.driver import Lab, Server, chromium
from tests.browser.hosts import PYTHON_IS_READY, static_site

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def new_tab(browser):
    """Makes tabs that share nothing, as if on other machines. A script error fails the test."""
    labs = []

    def make(**options):
        context = browser.new_context(**{"viewport": LAPTOP, **options})
        labs.append(Lab(context.new_page()))
        return labs[-1]

    yield make
    for lab in labs:
        lab.page.context.close()
    assert [error for lab in labs for error in lab.errors] == []


@pytest.fixture
def app(server, new_tab):
    """Opens a query in the Streamlit app."""
    return lambda query="", **options: new_tab(**options).open(f"{server.url}?{query}")


@pytest.fixture(scope="session")
def site_url():
    with static_site() as url:
        yield url


@pytest.fixture
def site_tab(site_url, new_tab):
    """Makes tabs for the static site. A request for anything outside its folder fails the test."""
    requested = []

    def make(**options):
        lab = new_tab(**options)
        lab.page.context.on("request", lambda request: requested.append(request.url))
        lab.page.on("websocket", lambda socket: requested.append(socket.url))
        return lab

    yield make
    assert [url for url in requested if not url.startswith((site_url, "blob:", "data:"))] == []


@pytest.fixture
def site(site_url, site_tab):
    """Opens a query in the static site, and waits until Python runs."""

    def open_query(query="", **options):
        lab = site_tab(**options)
        lab.page.goto(f"{site_url}?{query}")
        lab.page.wait_for_selector(PYTHON_IS_READY)
        return lab.settle()

    return open_query


@pytest.fixture(params=["app", "site"])
def anywhere(request):
    """Opens a query, in a test that must pass wherever the stage runs."""
    return request.getfixturevalue(request.param)
