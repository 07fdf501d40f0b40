"""Measure speed and memory, and print the table of docs/performance.md."""

import argparse
import os
import platform
import sys
from importlib.util import find_spec
from time import perf_counter

from benchmarks.speed.decisions import engine, late
from benchmarks.speed.imports import imports
from benchmarks.speed.report import HEADER, exit_status
from benchmarks.speed.simulation import counter, growth, workers

MEASURES = {m.__name__: m for m in (engine, late, counter, workers, growth, imports)}
NEED_THE_PEER = {"engine", "counter"}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(MEASURES)}; all by default")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full size, like 0.1")
    arguments = parser.parse_args()
    chosen = arguments.rows or list(MEASURES)
    if unknown := [name for name in chosen if name not in MEASURES]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    if not 0 < arguments.scale <= 1:
        parser.error("--scale must be more than 0, and at most 1")
    if NEED_THE_PEER.intersection(chosen) and find_spec("pyspiel") is None:
        parser.error("the rows engine and counter compare with OpenSpiel: pip install open-spiel")
    start, rows = perf_counter(), []
    print(HEADER, flush=True)
    for name in chosen:
        for row in MEASURES[name](arguments.scale):
            print(row, flush=True)
            rows.append(row)
    print(
        f"\nPython {platform.python_version()} on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores; scale {arguments.scale:g}; {perf_counter() - start:.0f} s in all."
    )
    return exit_status(rows)


if __name__ == "__main__":
    sys.exit(main())
