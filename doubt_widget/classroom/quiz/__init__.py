"""The class quiz: ten claims from a seed, a code for each student, and the class's results."""

from doubt_widget.classroom.quiz.quiz import Quiz
from doubt_widget.classroom.quiz.results import QuizResults

__all__ = ["Quiz", "QuizResults"]
