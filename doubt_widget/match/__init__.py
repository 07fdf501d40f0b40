"""One game among people and bots, with no widget and no socket.

A `Match` changes only through its own methods. A browser's messages come in through `handle`, and
it is sent a `snapshot`.
"""

from doubt_widget.match.guide import Guide
from doubt_widget.match.intents import handle
from doubt_widget.match.lineup import Lineup
from doubt_widget.match.match import Match
from doubt_widget.match.settings import Settings
from doubt_widget.match.snapshot import snapshot
from doubt_widget.match.timed_match import TimedMatch, Timing
from doubt_widget.match.viewer import Role, Viewer

__all__ = [
    "Guide",
    "Lineup",
    "Match",
    "Role",
    "Settings",
    "TimedMatch",
    "Timing",
    "Viewer",
    "handle",
    "snapshot",
]
