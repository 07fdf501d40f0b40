"""The games of one screen: Set up, new game, score, restore and autosave. It has no widget."""

from doubt_widget.series.intents import handle
from doubt_widget.series.series import Series
from doubt_widget.series.snapshot import snapshot

__all__ = ["Series", "handle", "snapshot"]
