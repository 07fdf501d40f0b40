"""Time `doubt-widget tournament` on a portal's zip of simple bots, with two jobs."""

import csv
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from benchmarks.report import Heading, Row, report
from doubt_widget.engine import PRESETS

TARGET_S = 120  # For thirty students on two cores.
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


def hand_in(download: Path, students: int, blanks: int) -> None:
    """Bots of every temper, half of them in notebooks. A blank one can doubt, but not play."""
    rng = Random(1)
    with ZipFile(download, "w") as archive:
        for number in range(students):
            code = BOT.format(
                doubts=rng.random() ** 2, bluffs=rng.random() ** 2, size=rng.randint(1, 3)
            )
            if number < blanks:
                code = code.replace("return dw.Play", "return ...  # ")
            notebook = json.dumps({"cells": [{"cell_type": "code", "source": code}]})
            name, content = ("bot.py", code) if number % 2 else ("bot.ipynb", notebook)
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/{name}", content)


def timed(rules: str, students: int, blanks: int = 0) -> Row:
    with TemporaryDirectory() as name:
        hand_in(download := Path(name, "class.zip"), students, blanks)
        command = [sys.executable, "-m", "doubt_widget", "tournament", str(download)]
        start, cpu = perf_counter(), sum(os.times()[2:4])
        subprocess.run([*command, f"--rules={rules}", "--jobs=2"], check=True, capture_output=True)
        seconds, cpu = perf_counter() - start, sum(os.times()[2:4]) - cpu
        with Path(name, "class-results/leaderboard.csv").open(encoding="utf-8-sig") as file:
            played = [row for row in csv.DictReader(file) if not row["problem"]]
    if len(played) != students - blanks:
        raise RuntimeError("Not every bot played all its games.")
    games, unfinished = (sum(int(r[key]) for r in played) // 4 for key in ("games", "unfinished"))
    figures = students, blanks, games, unfinished, f"{seconds:.0f}", f"{cpu:.1f}"
    return Row(rules, *figures, met=seconds <= TARGET_S if students == 30 else None)


def rows() -> Iterator[Row]:
    yield Heading("Rules", "Students", "Blank", "Games", "Unfinished", "Seconds", "CPU seconds")
    yield from (timed(rules, 30) for rules in PRESETS)
    yield from (timed("desconfia", 120, blanks) for blanks in (0, 24))


if __name__ == "__main__":
    sys.exit(report(rows()))
