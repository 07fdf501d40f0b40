"""Simulation, tournaments, histories, plots, calibration and reinforcement learning.

Nothing is loaded here until it is used, so that a worker needs no pandas or matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["plots"])
