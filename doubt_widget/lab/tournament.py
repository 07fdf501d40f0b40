"""More bots than seats: balanced tables, and a ranking."""

from html import escape

import pandas as pd

from doubt_widget.bots.game_loop import MAX_PLAYS, checked_max_plays
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.rules import checked_players
from doubt_widget.lab.entries import MOST_ENTRIES, Entries, named_bots
from doubt_widget.lab.job import Job
from doubt_widget.lab.results import Results, three_places
from doubt_widget.lab.running import Run, checked_flag, checked_games, run
from doubt_widget.text import plural

USUAL_PLAYERS = 4


class Tournament(Results):
    """The results of a tournament. `forfeits` has a row for each time that a bot failed."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        rows = [
            (number, self.names[report.fixture.entries[forfeit.seat]], *forfeit)
            for number, report in self._reports.items()
            for forfeit in report.forfeits
        ]
        columns = ["game", "bot", "seat", "move", "reason", "traceback"]
        self.forfeits = pd.DataFrame(rows, columns=columns)

    def summary(self) -> pd.DataFrame:
        """A row per entry, in the order given, with its place and the games that it forfeited."""
        return self._standings()

    def ranking(self) -> pd.DataFrame:
        """The summary, best first. Places whose intervals overlap may be a matter of luck."""
        return self.summary().sort_values("place", kind="stable")

    def report(self) -> str:
        """The ranking as text, and why any games were forfeited."""
        table = self.ranking().to_string(float_format=three_places)
        return "\n".join([self._heading(), table, *self._reasons()])

    def _reasons(self) -> list[str]:
        return [
            f"{bot} forfeited {plural(len(rows), 'game', commas=True)}. "
            f"In game {rows['game'].iloc[0]} it {rows['reason'].iloc[0]}"
            for bot, rows in self.forfeits.groupby("bot", sort=False)
        ]

    def __repr__(self) -> str:
        return self.report()

    def _repr_html_(self) -> str:
        table = self.ranking().to_html(float_format=three_places, border=0)
        reasons = "".join(f"<p>{escape(reason)}</p>" for reason in self._reasons())
        return f"<p>{escape(self._heading())}</p>{table}{reasons}"


def tournament(
    entries: Entries,
    rules: Rules | str = "desconfia",
    games: int = 2000,
    *,
    seed: int | None = None,
    players: int | None = None,
    n_jobs: int | None = None,
    max_plays: int = MAX_PLAYS,
    plays: bool = True,
    progress: bool | None = None,
) -> Tournament:
    """Rank `entries`, a dict from names to bots or a list of bots, over `games` games in all.

    Tables have `players` seats: four, or one for each entry if there are fewer. A bot that raises
    or moves illegally forfeits that game, and the random bot plays its seat to the end. The other
    arguments are those of `simulate`.
    """
    bots, names = named_bots(entries, MOST_ENTRIES)
    players = min(USUAL_PLAYERS, len(bots)) if players is None else checked_players(players)
    if players > len(bots):
        raise DoubtError(f"{len(bots)} entries cannot fill {players} seats. Ask for fewer players.")
    enough = (len(bots) - 1) // players * players + 1
    if checked_games(games) < enough:
        raise DoubtError(f"It takes {enough} games or more for all {len(bots)} entries to play.")
    job = Job(
        bots,
        names,
        as_rules(rules),
        players,
        max_plays=checked_max_plays(max_plays),
        keeps_plays=checked_flag(plays, "plays"),
        allows_forfeits=True,
    )
    return Tournament(run(job, games, seed, n_jobs, progress))
