"""Builds what goes on a web host: the page to play at, and a JupyterLite site of the course."""
