"""The class quiz: ten claims from a seed, a code for each student, and the class's results."""
