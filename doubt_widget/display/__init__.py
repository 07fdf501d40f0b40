"""Drawing for notebooks and pages: the templates, the one card drawer and the one chart kit."""

from doubt_widget.display.html import render

__all__ = ["render"]
