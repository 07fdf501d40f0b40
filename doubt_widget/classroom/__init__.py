"""For teaching: the course's exercises and pictures, a quiz, a tournament and printed sheets."""

import lazy_loader

# The names are in __init__.pyi. Each is imported on first use, so that
# a lesson loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
