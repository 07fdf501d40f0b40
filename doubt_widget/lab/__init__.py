"""Simulation, tournaments, histories, plots, calibration and review.

Nothing is imported here: the table uses the pure-Python modules of this package, and must not
pay for pandas, matplotlib or joblib.
"""
