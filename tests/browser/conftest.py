from contextlib import ExitStack

import pytest

from tests.browser.harness import chromium, jupyter_server, open_page
from tests.browser.stage import shared_stage, stage, unpainted  # noqa: F401


# Playwright keeps an event loop running while it is open, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    with chromium(scrollbars=True) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with jupyter_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(lab, browser):
    """Call it with cells, or a notebook's path, to open and run them in JupyterLab."""
    with ExitStack() as stack:
        yield lambda source, **options: stack.enter_context(
            lab.notebook(browser, source, **options)
        )
