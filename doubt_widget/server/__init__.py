"""Serves one room or many on a port, in a process of its own. It alone writes an open room."""
