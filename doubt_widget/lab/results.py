"""The results of many games: their tables, win rates and habits."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from doubt_widget.display import render
from doubt_widget.engine import DoubtError, Game, Rules
from doubt_widget.engine.rules import MIN_PLAYERS
from doubt_widget.errors import brief, whole_number
from doubt_widget.lab import frames, ranking, saved_results
from doubt_widget.lab.recording import TALLIES, GameRecord, record_of
from doubt_widget.lab.seating import Fixture
from doubt_widget.text import plural


class Summarised:
    """A base for results that print, and draw themselves in a notebook, as one table."""

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        """The heading, the table and the notes under it."""
        raise NotImplementedError

    def __repr__(self) -> str:
        heading, table, notes = self._shown()
        return "\n".join([heading, table.to_string(float_format="{:.3f}".format), *notes])

    def _repr_html_(self) -> str:
        heading, table, notes = self._shown()
        html = table.to_html(float_format="{:.3f}".format, border=0)
        return render("lab/results.html", heading=heading, table=html, notes=notes)


class Results(Summarised):
    """The results of many games, as tables and summaries.

    `games` has a row per game, and `plays` a row per play, or is None after `plays=False`.
    `players` is the size of the largest table, and `rules` is None if the games' rules differ.
    `partial` says that an interrupt or a bot's failure cut a simulation short.
    """

    seed: int | None = None
    partial = False
    _games: Sequence[Game] = ()

    def __init__(
        self,
        records: list[GameRecord],
        names: tuple[str, ...],
        rules: Rules | None,
        players: int,
        keeps_plays: bool = True,
    ) -> None:
        self.names, self.rules, self.players = names, rules, players
        self.games = frames.games_frame(records, names, players)
        self.plays = frames.plays_frame(records, names, players) if keeps_plays else None
        self._records = {record.fixture.number: record for record in records}

    @staticmethod
    def from_games(games: Iterable[Game]) -> Results:
        """The results of any games as they stand now, finished or not, numbered from 0.

        There is an entry for each name on a seat. Games with one seed count as one deal.
        """
        if not isinstance(games, Iterable):
            raise DoubtError(f"Give the games as a list, not {brief(games)}.")
        copies: list[Game] = []
        records = []
        entries: dict[str, int] = {}
        deals: dict[int | Game, int] = {}
        for number, given in enumerate(games):
            if not isinstance(given, Game):
                raise DoubtError(f"Item {number} of the list is {brief(given)}, not a Game.")
            game = given.copy()
            copies.append(game)
            # A game with no seed is a deal of its own.
            deal = deals.setdefault(game if game.seed is None else game.seed, len(deals))
            seated = tuple(entries.setdefault(name, len(entries)) for name in game.names)
            records.append(record_of(game, Fixture(number, deal, game.seed, seated)))
        variants = {game.rules for game in copies}
        rules = variants.pop() if len(variants) == 1 else None
        players = max((game.players for game in copies), default=MIN_PLAYERS)
        results = Results(records, tuple(entries), rules, players)
        results._games = copies
        return results

    def summary(self) -> pd.DataFrame:
        """A row per entry, in the order given: its win rate with a 95% interval, and its habits.

        `mean_place` is over the games that were played to the end. `bluff_rate` is the share of
        its plays that were bluffs, `caught_rate` of its bluffs that were doubted, and
        `doubt_accuracy` of its doubts that were right.
        """
        return self._standings().drop(columns=["place", "forfeits"])

    def head_to_head(self) -> pd.DataFrame:
        """A matrix of how each entry did against each other.

        A cell is the row's share of the games that the row or the column won, with both seated.
        """
        matrix = ranking.head_to_head(self._outcomes(), len(self.names))
        names = pd.Index(self.names, name="bot")
        return pd.DataFrame(matrix, index=names, columns=names.rename("against"))

    def rate(
        self,
        column: str,
        by: str | Sequence[str] | None = None,
        where: str | pd.Series[Any] | None = None,
    ) -> pd.DataFrame:
        """How often a true-or-false column of `plays` is true, with a 95% interval.

        `by` names columns to group by. `where` picks the plays: a query such as "not forced", or
        a mask. The interval allows for the plays of one deal going together.
        """
        return frames.rate(*self.plays_and_deals(), column, by, where)

    def plays_and_deals(self) -> tuple[pd.DataFrame, pd.Series[int]]:
        """The plays table, and the deal that each of its rows belongs to."""
        if self.plays is None:
            raise DoubtError("This needs the plays table. Simulate again without plays=False.")
        deals = {number: record.fixture.deal for number, record in self._records.items()}
        return self.plays, self.plays["game"].map(deals)

    def game(self, number: int) -> Game:
        """A copy of the game with that number."""
        if not self._games:
            raise DoubtError("These results hold no games.")
        last = len(self._games) - 1
        return self._games[whole_number(number, "The game's number", 0, last)].copy()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a zip file of CSV and JSON, which `dw.load_results` opens without the bots."""
        saved_results.write(self._to_save(), path)

    def _to_save(self) -> saved_results.Saved:
        """What `save` writes. Every public DataFrame is among its tables."""
        public = ((name, value) for name, value in vars(self).items() if name[0] != "_")
        tables = {name: value for name, value in public if isinstance(value, pd.DataFrame)}
        return saved_results.Saved(
            kind=type(self).__name__,
            names=self.names,
            rules=self.rules,
            players=self.players,
            settings={},
            tables=tables,
            records=list(self._records.values()),
            games=self._games,
        )

    @classmethod
    def _from_saved(cls, saved: saved_results.Saved) -> Results:
        results = cls.__new__(cls)
        Results.__init__(results, saved.records, saved.names, saved.rules, saved.players, False)
        results._games = saved.games
        for name, table in saved.tables.items():
            setattr(results, name, table)
        return results

    @property
    def title(self) -> str:
        """What was played, such as "400 games of Cheat"."""
        games = plural(len(self._records), "game", commas=True)
        return games if self.rules is None else f"{games} of {self.rules.title}"

    def _outcomes(self) -> Iterator[ranking.Outcome]:
        return (record.outcome for record in self._records.values())

    def _standings(self) -> pd.DataFrame:
        """A row per entry, with its record and its habits."""
        standings = ranking.standings(self._outcomes(), self.names)
        table = pd.DataFrame(standings, columns=ranking.Standing._fields)
        records = self._records.values()
        entries = np.array([entry for r in records for entry in r.fixture.entries], np.intp)
        counts = np.frombuffer(b"".join(record.tallies for record in records), np.intc)
        totals = np.zeros((len(self.names), len(TALLIES)), np.int64)
        np.add.at(totals, entries, counts.reshape(-1, len(TALLIES)))
        tally = pd.DataFrame(totals, columns=TALLIES)
        table["bluff_rate"] = tally["bluffs"] / tally["plays"]
        table["caught_rate"] = tally["caught"] / tally["bluffs"]
        table["doubt_accuracy"] = tally["right_doubts"] / tally["doubts"]
        return table.drop(columns="name").set_index(pd.Index(self.names, name="bot"))

    def _shown(self) -> tuple[str, pd.DataFrame, list[str]]:
        return self.title, self.summary(), []
