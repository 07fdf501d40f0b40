"""Measures the expert, and prints the tables of docs/bots.md.

python -m benchmarks.expert [PART ...]
"""

import argparse

from benchmarks.expert import exploiter, reviews, strength, variants

PARTS = {
    "field": strength.field,
    "levels": strength.levels,
    "finishing": strength.finishing,
    "time": strength.decision_time,
    "variants": variants.measure,
    "review": reviews.measure,
    "exploiter": exploiter.measure,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the expert.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--games", type=int, default=400, help="for each pairing")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    for part in arguments.parts or PARTS:
        print(f"\n## {part}\n", flush=True)
        for row in PARTS[part](arguments.games):
            print("| " + " | ".join(row) + " |", flush=True)
