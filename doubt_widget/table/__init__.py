"""The card table: a widget over a series of games."""

from doubt_widget.table.widget import Table

__all__ = ["Table"]
