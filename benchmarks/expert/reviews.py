"""Whether the review's grades mean something, and how long it takes."""

import time
from statistics import fmean, median, stdev

import doubt_widget as dw
from benchmarks.expert.common import PRESETS, SEED, Rows, heading
from doubt_widget.bots.game_loop import play_out
from doubt_widget.probability.intervals import Z_95

REVIEWED = ("random", "bluffer", "honest", "counter", "expert")


def measure(games: int) -> Rows:
    games = max(2, games // 40)
    yield from heading("Seat", "Rules", "Loss a decision, in points", "Median s", "Longest s")
    for rules in PRESETS:
        for bot in REVIEWED:
            losses, seconds = [], []
            for n in range(games):
                game = play_out(dw.Game(rules, seed=SEED + n), [bot, *["counter"] * 3], seed=n)
                start = time.process_time()
                losses.append(100 * dw.review(game, 0, progress=False).mean_loss)
                seconds.append(time.process_time() - start)
            loss = f"{fmean(losses):.2f} ± {Z_95 * stdev(losses) / games**0.5:.2f}"
            yield f"`{bot}`", rules, loss, f"{median(seconds):.1f}", f"{max(seconds):.1f}"
