"""Many games at one table."""

from doubt_widget.bots.game_loop import MAX_PLAYS, checked_max_plays
from doubt_widget.engine import Rules, as_rules
from doubt_widget.engine.rules import MAX_PLAYERS
from doubt_widget.lab.entries import Entries, named_bots
from doubt_widget.lab.job import Job
from doubt_widget.lab.results import Results
from doubt_widget.lab.running import checked_flag, run


def simulate(
    bots: Entries,
    rules: Rules | str = "desconfia",
    games: int = 1000,
    *,
    seed: int | None = None,
    n_jobs: int | None = None,
    max_plays: int = MAX_PLAYS,
    plays: bool = True,
    progress: bool | None = None,
) -> Results:
    """Play `games` games among `bots`: a list with a bot for each seat, or a dict of named ones.

    Each deal is played with every bot in every seat. A game that reaches `max_plays` is
    unfinished. `n_jobs` is joblib's, and never changes the results. `plays=False` keeps only the
    table of games. A progress bar appears after a second, unless `progress` is False.

    A bot that raises or moves illegally stops the run with a `BotError`. An interrupt returns
    the games that were finished, marked as `partial`.
    """
    copies, names = named_bots(bots, MAX_PLAYERS)
    job = Job(
        copies,
        names,
        as_rules(rules),
        players=len(copies),
        max_plays=checked_max_plays(max_plays),
        keeps_plays=checked_flag(plays, "plays"),
        allows_forfeits=False,
    )
    return Results(run(job, games, seed, n_jobs, progress))
