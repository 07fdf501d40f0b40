"""A module for each lesson: the `position()` that it opens with, and its `EXERCISES`."""
