"""The card table: a widget over plain logic, and what it sends to the browser."""

from doubt_widget.table.widget import Table

__all__ = ["Table"]
