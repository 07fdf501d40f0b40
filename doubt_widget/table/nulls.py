"""JupyterLite's kernel hands messages straight to JavaScript, where None is not null."""

from __future__ import annotations

import sys
from typing import Any


def to_browser(value: Any, widget: object = None) -> Any:
    null = _javascript_null()
    return value if null is None else _swapped(value, None, null)


def from_browser(value: Any) -> Any:
    null = _javascript_null()
    return value if null is None else _swapped(value, null, None)


def _javascript_null() -> object:
    if "pyodide_kernel" not in sys.modules:
        return None
    return getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def _swapped(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value
