"""What more than one widget needs of the notebook around it."""

import sys
from typing import Any


def ipython_shell() -> Any:
    """None outside IPython, which is slow to import and so is not imported to ask."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def shown_as(widget: Any, text: str) -> dict[str, Any]:
    """A `_repr_mimebundle_` that shows the widget. Those of ipywidgets 7 have none to pass on."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view, "text/plain": text}
