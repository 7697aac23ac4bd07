import pytest

from tests.browser.driver import Lab, Server, chromium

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


@pytest.fixture
def anywhere(app):
    """Opens a query, in a test that must pass wherever the stage runs."""
    return app
