import ipywidgets
import pytest


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def no_autosave(monkeypatch):
    """For a test of hundreds of moves, which would spend most of its time writing files."""
    monkeypatch.setattr("doubt_widget.series.autosave.is_available", lambda: False)
