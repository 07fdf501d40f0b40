"""The course: its lessons, their exercises, and the toy game."""

from doubt_widget.display.charts import bars, crowd, curves

__all__ = ["bars", "crowd", "curves"]
