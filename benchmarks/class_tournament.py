"""Time `doubt-widget tournament` on thirty simple bots. The target is two minutes on two cores."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from doubt_widget.engine import PRESETS

STUDENTS = 30
TARGET_S = 120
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


def hand_in(folder: Path) -> None:
    """Bots of every temper, half of them in notebooks."""
    rng = Random(1)
    for number in range(1, STUDENTS + 1):
        code = BOT.format(
            doubts=rng.random() ** 2, bluffs=rng.random() ** 2, size=rng.randint(1, 3)
        )
        if number % 2:
            (folder / f"Student {number}.py").write_text(code)
        else:
            notebook = {"cells": [{"cell_type": "code", "source": code}]}
            (folder / f"Student {number}.ipynb").write_text(json.dumps(notebook))


def main() -> int:
    print("| Rules | Games | Unfinished | Seconds | CPU seconds |\n|---|---|---|---|---|")
    slowest = 0.0
    for rules in PRESETS:
        with TemporaryDirectory() as name:
            hand_in(Path(name))
            command = [sys.executable, "-m", "doubt_widget.cli", "tournament", name]
            start, cpu = perf_counter(), sum(os.times()[2:4])
            subprocess.run(
                [*command, f"--rules={rules}", "--jobs=2"], check=True, capture_output=True
            )
            seconds, cpu = perf_counter() - start, sum(os.times()[2:4]) - cpu
            with Path(name, "results/leaderboard.csv").open(encoding="utf-8-sig") as file:
                rows = list(csv.DictReader(file))
        if len(rows) != STUDENTS or any(row["problem"] for row in rows):
            raise RuntimeError("Not every bot played all its games.")
        games, unfinished = (sum(int(r[key]) for r in rows) // 4 for key in ("games", "unfinished"))
        print(f"| {rules} | {games} | {unfinished} | {seconds:.0f} | {cpu:.0f} |", flush=True)
        slowest = max(slowest, seconds)
    return int(slowest > TARGET_S)


if __name__ == "__main__":
    sys.exit(main())
