"""Seeded scripts that fit the odds and train the expert, and the opponents they use."""
