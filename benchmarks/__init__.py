"""Measurements of speed, memory, calibration and strength. They are run by hand, not as tests."""
