"""The rows of a class's tables that its slides and take-home pages may count."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from doubt_widget.text import _


@dataclass(frozen=True)
class EndedRows:
    """People's own rows, from games that have ended. Those with one `cluster` go together."""

    tables: Mapping[str, pd.DataFrame]
    has_names: bool
    unreadable: int  # Games that the tables lack.

    @cached_property
    def plays(self) -> pd.DataFrame:
        plays = self._of_ended_games("plays")
        return plays[plays["by"] == "person"]

    @cached_property
    def answers(self) -> pd.DataFrame:
        """The answers, each with its `sitting`, a table in a round, and whether an `experiment`."""
        games, rounds = self.tables["games"], self.tables["rounds"]
        of_round = ["room", "round"] if "room" in games else ["round"]
        games = games[[*of_round, "table", "game"]].merge(rounds[[*of_round, "experiment"]])
        games = games.assign(sitting=games.groupby([*of_round, "table"], observed=True).ngroup())
        about = games.set_index("game")
        answers = self._of_ended_games("answers")
        return answers.assign(
            sitting=answers["game"].map(about["sitting"]),
            experiment=answers["game"].map(about["experiment"]).astype(bool),
        )

    @cached_property
    def guesses(self) -> pd.DataFrame:
        """The guesses whose truth is known. A quiz's claim is a cluster, as everyone saw it."""
        guesses = self._of_ended_games("guesses").dropna(subset="bluff")
        keys = guesses.filter(["room", "game", "quiz"])
        keys = keys.assign(claim=guesses["play"].where(guesses["quiz"].notna()))
        return guesses.assign(cluster=keys.groupby([*keys], dropna=False, observed=True).ngroup())

    @property
    def free_plays(self) -> pd.DataFrame:
        """The plays that could have been true."""
        return self.plays[~self.plays["forced"]]

    @property
    def tested_bluffs(self) -> pd.DataFrame:
        """The bluffs that a person could have doubted, with whether each `got_away`."""
        plays = self.plays.dropna(subset="doubted")
        bluffs = plays[plays["bluff"] & ~plays["last"] & (plays["asked"] > 0)]
        return bluffs.assign(got_away=~bluffs["doubted"])

    @property
    def choices(self) -> pd.DataFrame:
        """The answers to all but last plays, which nearly everyone doubts."""
        return self.answers[~self.answers["last"]]

    @property
    def doubts(self) -> pd.DataFrame:
        return self.choices[self.choices["doubted"]]

    @property
    def running(self) -> int:
        return int(self.tables["games"]["live"].sum())

    @property
    def is_rehearsal(self) -> bool:
        return bool(self.tables["people"]["simulated"].any())

    @property
    def shown_names(self) -> dict[str, str]:
        """What a projector calls each person. One who was removed may have been for their name."""
        shown = {}
        for person in self.tables["people"].to_dict("records"):
            alias = _("Player {number}").format(number=person["player"])
            alias += f" ({person['room']})" if "room" in person else ""
            is_named = self.has_names and not person["removed"]
            shown[person["name"]] = person["name"] if is_named else alias
        return shown

    def predictions(self, slide: str) -> pd.DataFrame:
        """Each room's latest guesses at a slide, with whether it has played rounds since."""
        made, rounds = self.tables["predictions"], self.tables["rounds"]
        made = made[made["slide"] == slide]
        made, rounds = (t if "room" in t else t.assign(room="") for t in (made, rounds))
        latest = made[
            made["round"] == made.groupby("room", observed=True)["round"].transform("max")
        ]
        played = rounds["room"].value_counts().to_dict()
        pairs = zip(latest["room"], latest["round"], strict=True)
        return latest.assign(is_old=[after < played.get(room, 0) for room, after in pairs])

    def _of_ended_games(self, title: str) -> pd.DataFrame:
        games, rows = self.tables["games"], self.tables[title]
        rows = rows[~rows["game"].isin(games.loc[games["live"], "game"])]
        return rows.assign(cluster=rows["game"])
