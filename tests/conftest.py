import os
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

_NUMBERS = count()

# Seeded, and without deadlines, so that a slow machine gives the same verdict as a fast one.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(scope="module")
def browser():
    from tests.browser.harness import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Each test has its own, so that none is offered another's game to resume."""
    folder = tmp_path_factory.getbasetemp() / f"home-{next(_NUMBERS)}"
    monkeypatch.setenv("DOUBT_WIDGET_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def shared_data_folder(tmp_path_factory):
    """For the servers that several tests share, which start before any test's own is set."""
    os.environ["DOUBT_WIDGET_HOME"] = str(tmp_path_factory.mktemp("home"))
