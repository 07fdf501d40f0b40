"""How every benchmark takes its arguments and prints its tables, in Markdown."""

import os
import platform
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Collection, Iterable, Mapping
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


def scaled_parser(module: str, description: str | None, parts: Collection[str]) -> ArgumentParser:
    """As `parts_parser`, with a `--scale` for a shorter run."""

    def share(text: str) -> float:
        if not 0 < float(text) <= 1:
            raise ArgumentTypeError("--scale must be more than 0, and at most 1")
        return float(text)

    parser = parts_parser(module, description, parts)
    parser.add_argument("--scale", type=share, default=1, help="a share of the full size, like 0.1")
    return parser


def run_scaled(
    module: str, description: str | None, parts: Mapping[str, Callable[[float], Iterable[Row]]]
) -> int:
    """Report the parts that the command line names, and return the exit status."""
    options = scaled_parser(module, description, parts).parse_args()
    return report(row for name in options.parts for row in parts[name](options.scale))
