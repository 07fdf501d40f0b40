"""Getting a simulated game back."""

import pandas as pd

from doubt_widget.engine import Accept, BotError, Doubt, Game, Pass, Play
from doubt_widget.engine.opening import MAX_NAME_LENGTH
from doubt_widget.lab.job import Job, Report
from doubt_widget.lab.seating import Fixture


def from_plays(job: Job, report: Report, plays: pd.DataFrame) -> Game:
    """The game, from its rows of the plays table. No bot is asked."""
    game = _dealt(job, report.fixture)
    columns = ["passes", "cards", "rank", "count", "doubters"]
    for passes, cards, rank, count, doubters in plays[columns].itertuples(index=False):
        for _ in range(passes):
            game.apply(Pass())
        game.apply(Play(cards, rank, count))
        doubting = [] if pd.isna(doubters) else doubters.split()
        while game.phase == "doubt":
            game.apply(Doubt() if str(game.actor) in doubting else Accept())
    return game


def by_playing(job: Job, report: Report) -> Game:
    """The game, from its seeds and its bots, checked against the one that was played."""
    played, again = job.play(report.fixture)
    if again.checksum != report.checksum:
        raise BotError(
            f"Game {report.fixture.number} went differently this time, so one of its bots is not "
            "repeatable. A bot must draw all its chance from the rng that it is given, and a "
            "function must keep no state. Or simulate without plays=False, which keeps the moves."
        )
    game = _dealt(job, report.fixture)
    for action in played.actions:
        game.apply(action)
    return game


def _dealt(job: Job, fixture: Fixture) -> Game:
    names = fixture.seated(job.names)
    seat_names = [
        f"{name[: MAX_NAME_LENGTH - 9]} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]
    return Game(job.rules, job.players, fixture.seed, names=seat_names)
