"""Small tables that print and draw themselves."""

from dataclasses import dataclass

from doubt_widget.display.html import render


@dataclass(frozen=True, repr=False)
class Grid:
    """Rows of text under column headings. The first cell of a row names it."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""

    def __repr__(self) -> str:
        lines = (self.columns, *self.rows)
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = [
            "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip()
            for line in lines
        ]
        return "\n".join([*text, self.caption] if self.caption else text)

    def _repr_html_(self) -> str:
        return render("grid.html", grid=self)

    __html__ = _repr_html_
