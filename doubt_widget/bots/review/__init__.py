"""Grading the decisions of a game."""
