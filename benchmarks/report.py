"""How every benchmark takes its arguments and prints its tables, in Markdown."""

import os
import platform
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Collection, Iterable
from time import perf_counter


class Row:
    """A line of a table. `met` says whether it reached its target, if it has one."""

    def __init__(self, *cells: object, met: bool | None = None) -> None:
        self.cells, self.met = cells, met
        self.is_missed = met is not None and not met

    def __str__(self) -> str:
        verdict = " **missed**" if self.is_missed else ""
        return f"| {' | '.join(map(str, self.cells))}{verdict} |"


class Heading(Row):
    """The titles of the columns, which begin a new table."""

    def __str__(self) -> str:
        return f"\n{super().__str__()}\n{'|---' * len(self.cells)}|"


COMPARISON = Heading("Measure", "Figure", "Against", "Target")


def at_least(measure: str, figure: str, ratio: float, of: str, target: float) -> Row:
    """A row under `COMPARISON`, whose figure is `ratio` times that `of` something else."""
    shown = f"{ratio:.{3 if ratio < 0.1 else 2}f}× {of}"
    return Row(measure, figure, shown, f"{target}× or more", met=ratio >= target)


def at_most(measure: str, figure: str, ratio: float, of: str, target: float) -> Row:
    return Row(measure, figure, f"{ratio:.2f}× {of}", f"{target}× or less", met=ratio <= target)


def report(rows: Iterable[Row]) -> int:
    """Print the rows as they come, then the machine. The exit status: 1 if a target was missed."""
    start, missed = perf_counter(), False
    for row in rows:
        print(row, flush=True)
        missed |= row.is_missed
    print(
        f"\nPython {platform.python_version()} on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores; {perf_counter() - start:.0f} s in all."
    )
    return int(missed)


def parts_parser(module: str, description: str | None, parts: Collection[str]) -> ArgumentParser:
    """A parser for `python -m module [PART ...]`. Its `parts` are those named, or else all."""

    def known(name: str) -> str:
        if name not in parts:
            raise ArgumentTypeError(f"there is no part {name!r}; choose from {', '.join(parts)}")
        return name

    parser = ArgumentParser(f"python -m {module}", description=description)
    parser.add_argument(
        "parts",
        nargs="*",
        type=known,
        default=list(parts),
        help=f"any of {', '.join(parts)}; all by default",
    )
    return parser
