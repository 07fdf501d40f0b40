"""A room as Python uses it: one more client of a server, be that its own child or far away."""
