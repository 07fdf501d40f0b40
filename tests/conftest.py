import pytest
from hypothesis import HealthCheck, settings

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
