import pytest

from tests.browser.harness import chromium, open_page
from tests.browser.stage import Stage


# Playwright keeps an event loop running while it is open, so it must not outlive these tests.
@pytest.fixture(scope="package")
def browser():
    with chromium(scrollbars=True) as browser:
        yield browser


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page


@pytest.fixture(scope="package")
def shared_stage(browser):
    with open_page(browser) as page:
        yield Stage(page)


@pytest.fixture(scope="module")
def phone(browser):
    with open_page(browser, has_touch=True, viewport={"width": 400, "height": 900}) as page:
        yield Stage(page)


@pytest.fixture
def stage(shared_stage):
    """A Stage as good as new. Sharing the page halves the time that a test takes."""
    shared_stage.reset()
    yield shared_stage
    assert shared_stage.errors == []
