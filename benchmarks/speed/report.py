"""A measurement as a row of the table in docs/performance.md."""

from collections.abc import Iterable
from typing import NamedTuple

HEADER = "| Measure | Figure | Against | Target | Met |\n|---|---|---|---|---|"


class Row(NamedTuple):
    measure: str
    figure: str
    against: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = "" if self.met is None else "yes" if self.met else "**no**"
        return f"| {self.measure} | {self.figure} | {self.against} | {self.target} | {verdict} |"


def at_least(measure: str, figure: str, ratio: float, of: str, target: float) -> Row:
    return Row(measure, figure, f"{ratio:.2f}× {of}", f"{target}× or more", ratio >= target)


def at_most(measure: str, figure: str, ratio: float, of: str, target: float) -> Row:
    return Row(measure, figure, f"{ratio:.2f}× {of}", f"{target}× or less", ratio <= target)


def exit_status(rows: Iterable[Row]) -> int:
    """1 if a target was missed. A row without a target misses nothing."""
    return int(any(row.met is False for row in rows))


def per_second(rate: float) -> str:
    return f"{round(rate, -2):,.0f} decisions/s"
