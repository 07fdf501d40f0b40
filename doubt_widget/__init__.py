"""The bluffing card game I Doubt It: a table to play at, its odds, and a lab for bots."""

import lazy_loader

__version__ = "0.3.0"

# The names are in __init__.pyi. Each is imported on first use, so that
# a worker process needs no widgets and the table no pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
