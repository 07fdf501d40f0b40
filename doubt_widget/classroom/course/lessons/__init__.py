"""A module for each lesson: the functions that make its `POSITIONS`, and its `EXERCISES`."""
