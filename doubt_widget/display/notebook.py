"""Helpers for the widgets, about the notebook that they are in."""

import sys
from typing import Any


def ipython_shell() -> Any:
    """The running IPython shell, or None. It does not import IPython, which is slow."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def shown_as(widget: Any, text: str) -> dict[str, Any]:
    """The `_repr_mimebundle_` that shows a widget, which those of ipywidgets 7 lack."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view, "text/plain": text}
