"""Self-contained web pages, to open or to print."""

import os
from dataclasses import dataclass
from pathlib import Path

from doubt_widget.classroom import safe_writing
from doubt_widget.display import render


@dataclass(frozen=True, repr=False)
class Page:
    """One HTML file that needs no other. It draws itself in a notebook."""

    title: str
    html: str

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page, and return its path."""
        return safe_writing.save(path, self.html)

    def __repr__(self) -> str:
        return f'<{self.title}: a page to .save("name.html") and open in a browser>'

    def _repr_html_(self) -> str:
        return str(render("page_frame.html", title=self.title, html=self.html))


def page(template: str, title: str, /, **values: object) -> Page:
    """Fill a template that extends page.html."""
    return Page(title, str(render(template, title=title, **values)))
