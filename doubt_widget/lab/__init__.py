"""Simulation, tournaments, histories, plots, calibration and review.

Nothing is imported here: the table uses the pure-Python modules of this package, and must not
pay for pandas, matplotlib or joblib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, ["plots"])
