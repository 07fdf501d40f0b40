import pytest

from tests.browser.harness import chromium, open_page
from tests.browser.stage import shared_stage, stage  # noqa: F401


# Playwright keeps an event loop running while it is open, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    with chromium(scrollbars=True) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page
