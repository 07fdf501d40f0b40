"""A static JupyterLite site with the table and the course."""
