"""The class tournament: a folder of students' bots, ranked."""

from doubt_widget.classroom.tournament.leaderboard import Leaderboard
from doubt_widget.classroom.tournament.running import class_tournament

__all__ = ["Leaderboard", "class_tournament"]
