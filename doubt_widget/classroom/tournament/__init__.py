"""The class tournament: a folder of students' bots, ranked."""

from doubt_widget.classroom.tournament.director import class_tournament
from doubt_widget.classroom.tournament.leaderboard import Leaderboard

__all__ = ["Leaderboard", "class_tournament"]
