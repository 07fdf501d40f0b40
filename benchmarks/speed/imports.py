"""How long importing takes, in a fresh interpreter."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.report import Row, at_most

ROUNDS = 9
PEER, OURS, TABLE = "import anywidget", "import doubt_widget", "from doubt_widget import Table"


def imports(scale: float) -> Iterator[Row]:
    """The widget is loaded on first use, so its cost is shown too."""
    rounds = [
        [_seconds(statement) for statement in (PEER, OURS, TABLE)]
        for _ in range(max(1, round(ROUNDS * scale)))
    ]
    peer, ours, table = map(median, zip(*rounds, strict=True))
    yield at_most(f"`{OURS}`", f"{ours * 1000:.0f} ms", ours / peer, f"`{PEER}`", 1.3)
    yield Row(f"`{TABLE}`", f"{table * 1000:.0f} ms", f"{table / peer:.2f}× `{PEER}`")


def _seconds(statement: str) -> float:
    program = f"from time import process_time as now; t = now(); {statement}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", program]))
