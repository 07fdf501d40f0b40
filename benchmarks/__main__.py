"""Measure speed and memory, and print the table of docs/performance.md."""

import sys
from importlib.util import find_spec
from itertools import chain

from benchmarks.report import COMPARISON, report, scaled_parser
from benchmarks.speed import counter, endings, engine, expert, growth, imports, late, workers

PARTS = {
    part.__name__: part
    for part in (engine, late, counter, expert, endings, workers, growth, imports)
}
NEED_THE_PEER = {"engine", "counter", "expert"}


def main() -> int:
    parser = scaled_parser("benchmarks", __doc__, PARTS)
    options = parser.parse_args()
    if NEED_THE_PEER.intersection(options.parts) and find_spec("pyspiel") is None:
        parser.error("engine, counter and expert compare with OpenSpiel: pip install open-spiel")
    return report(chain([COMPARISON], *(PARTS[name](options.scale) for name in options.parts)))


if __name__ == "__main__":
    sys.exit(main())
