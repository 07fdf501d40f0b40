"""Time `doubt-widget tournament` on a portal's zip, with two jobs."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from benchmarks.report import Heading, Row, parts_parser, report
from doubt_widget.classroom.materials import course_files
from doubt_widget.engine import PRESETS

SCRIPTS_TARGET_S = 120  # For thirty students on two cores.
LESSONS_TARGET_S = 15 * 60  # For 120 students on two cores.
BOT = """import doubt_widget as dw


def my_bot(view, rng):
    if view.phase == "doubt":
        is_last = view.hand_sizes[view.claim.seat] == 0
        return dw.Doubt() if is_last or rng.random() < {doubts:.2f} else dw.Accept()
    rank = max(view.ranks, key=lambda rank: sum(card.rank == rank for card in view.hand))
    cards = [card for card in view.hand if card.rank == rank or card.is_joker]
    if not cards or rng.random() < {bluffs:.2f}:
        cards = rng.sample(view.hand, min(len(view.hand), {size}))
    return dw.Play(cards[: view.max_cards], rank)
"""


def simple_bots(students: int, blanks: int = 0) -> list[str]:
    """Scripts that doubt and bluff at many rates. A blank one can doubt, but not play."""
    rng = Random(1)
    bots = [
        BOT.format(doubts=rng.random() ** 2, bluffs=rng.random() ** 2, size=rng.randint(1, 3))
        for _ in range(students)
    ]
    blank = [bot.replace("return dw.Play", "return ...  # ") for bot in bots[:blanks]]
    return blank + bots[blanks:]


def timed(
    kind: str, rules: str, files: Sequence[str], blanks: int = 0, target: float | None = None
) -> Row:
    """Time a class in which each student handed in one of `files`."""
    file_name = "bot.py" if kind == "Scripts" else "bot.ipynb"
    with TemporaryDirectory() as name:
        with ZipFile(download := Path(name, "class.zip"), "w") as archive:
            for n, text in enumerate(files):
                archive.writestr(f"Student {n}_{n}_assignsubmission_file/{file_name}", text)
        command = [sys.executable, "-m", "doubt_widget", "tournament", str(download)]
        start, cpu = perf_counter(), children_cpu_seconds()
        subprocess.run([*command, f"--rules={rules}", "--jobs=2"], check=True, capture_output=True)
        seconds, cpu = perf_counter() - start, children_cpu_seconds() - cpu
        with Path(name, "class-results/leaderboard.csv").open(encoding="utf-8-sig") as file:
            played = [row for row in csv.DictReader(file) if not (row["problem"] or row["note"])]
    if len(played) != len(files) - blanks:
        raise RuntimeError("Not every bot ran whole and played all its games.")
    games, unfinished = (sum(int(r[key]) for r in played) // 4 for key in ("games", "unfinished"))
    figures = len(files), blanks, games, unfinished, f"{seconds:.0f}", f"{cpu:.1f}"
    return Row(kind, rules, *figures, met=None if target is None else seconds <= target)


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def scripts() -> Iterator[Row]:
    for rules in PRESETS:
        yield timed("Scripts", rules, simple_bots(30), target=SCRIPTS_TARGET_S)
    for blanks in (0, 24):
        yield timed("Scripts", "desconfia", simple_bots(120, blanks), blanks)


def lessons() -> Iterator[Row]:
    lesson = course_files(solutions=True)["solutions/06-write-a-bot.ipynb"].read_text("utf-8")
    yield timed("Lesson 6, solved", "desconfia", [lesson] * 120, target=LESSONS_TARGET_S)


PARTS = {"scripts": scripts, "lessons": lessons}
HEADING = Heading(
    "Hand-ins", "Rules", "Students", "Blank", "Games", "Unfinished", "Seconds", "CPU seconds"
)

if __name__ == "__main__":
    parts = parts_parser("benchmarks.class_tournament", __doc__, PARTS).parse_args().parts
    sys.exit(report(chain([HEADING], *(PARTS[part]() for part in parts))))
