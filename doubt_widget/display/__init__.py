"""Drawing for notebooks and pages: templates, cards and charts."""

from doubt_widget.display.html import render

__all__ = ["render"]
