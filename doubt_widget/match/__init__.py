"""A game among people and bots, with no widget and no socket."""

from doubt_widget.match.lineup import Lineup
from doubt_widget.match.match import Match
from doubt_widget.match.settings import Settings
from doubt_widget.match.viewer import Role, Viewer

__all__ = ["Lineup", "Match", "Role", "Settings", "Viewer"]
