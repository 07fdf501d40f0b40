"""The class tournament: a folder of students' bots, ranked."""

from doubt_widget.classroom.contest.director import class_tournament
from doubt_widget.classroom.contest.leaderboard import Leaderboard

__all__ = ["Leaderboard", "class_tournament"]
