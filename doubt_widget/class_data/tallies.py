"""The columns that sum a class's games up: who won each, and how much each person took part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from doubt_widget.lab.recording import GameRecord


def first_out(record: GameRecord) -> int | None:
    """The entry that won. A first place counts even if the game for places was cut short."""
    return record.fixture.entries[record.places[0]] if record.places else None


def with_winners(
    games: pd.DataFrame, records: Sequence[GameRecord], names: Sequence[str]
) -> pd.DataFrame:
    """The table of games, with whoever went out first as each one's winner."""
    won = {record.fixture.number: record for record in records if record.places}
    seats = {number: record.places[0] for number, record in won.items()}
    entries = {number: record.fixture.entries[seats[number]] for number, record in won.items()}
    winners = {number: names[entry] for number, entry in entries.items()}
    return games.assign(
        winner_seat=games["game"].map(seats).astype("Int8"),
        winner_entry=games["game"].map(entries).astype("Int16"),
        winner_bot=pd.Categorical([winners.get(number) for number in games["game"]], list(names)),
    )


def with_participation(
    tables: Mapping[str, pd.DataFrame], records: Sequence[GameRecord], names: Sequence[str]
) -> pd.DataFrame:
    """The table of people, with each one's counts taken from the other tables."""
    plays, answers = tables["plays"], tables["answers"]
    own_plays, is_timeout = plays[plays["by"] == "person"], answers["answer"] == "timeout"
    rounds = {
        pair
        for rows in (own_plays, answers[~is_timeout])
        for pair in zip(rows["name"], rows["round"], strict=True)
    }
    winners = (first_out(record) for record in records)
    counts = {
        "wins": Counter(names[entry] for entry in winners if entry is not None),
        "rounds": Counter(name for name, _round in rounds),
        "games": Counter(names[entry] for record in records for entry in record.fixture.entries),
        "plays": Counter(own_plays["name"]),
        "answers": Counter(answers.loc[~is_timeout, "name"]),
        "timeouts": Counter(answers.loc[is_timeout, "name"]),
        "guesses": Counter(tables["guesses"]["name"]),
    }
    people = tables["people"]
    columns = {k: [count[name] for name in people["name"]] for k, count in counts.items()}
    return people.assign(**columns).astype(dict.fromkeys(counts, "int32"))
