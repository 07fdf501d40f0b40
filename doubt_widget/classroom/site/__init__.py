"""A static JupyterLite site with the table and the course."""

from doubt_widget.classroom.site.build import build_site

__all__ = ["build_site"]
