"""Small tables that print and draw themselves, and the wording of numbers and names."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape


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
        head = "".join(f'<th scope="col">{escape(name)}</th>' for name in self.columns)
        body = "".join(
            f'<tr><th scope="row">{escape(row[0])}</th>'
            + "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
            + "</tr>"
            for row in self.rows
        )
        table = (
            '<table style="margin:0.5em 0;font-variant-numeric:tabular-nums">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )
        caption = f'<p style="margin:0.25em 0;max-width:46em">{escape(self.caption)}</p>'
        # The classes keep MathJax off a name with dollar signs in it.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{caption}</div>'


def percent(chance: float | Fraction) -> str:
    """A chance in whole percent, never rounded to a certainty that it is not."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{float(chance):.0%}"


def plural(count: int, noun: str, *, commas: bool = False) -> str:
    """Such as "1 card" or "3 cards"."""
    number = f"{count:,}" if commas else count
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def listed(items: Sequence[str], joint: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def third_person(names: Sequence[str], seat: int) -> str:
    """What to call another seat, in a text that addresses its reader as "you"."""
    return f"Seat {seat}" if names[seat].strip().lower() == "you" else names[seat]
