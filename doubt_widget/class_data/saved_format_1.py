"""Gives a class's saved results of format 1 the tables and columns that it did not have."""

from __future__ import annotations

from typing import Any

import pandas as pd

from doubt_widget.class_data.columns import typed
from doubt_widget.class_data.tallies import with_participation, with_winners
from doubt_widget.lab.saved_results import Saved


def upgraded(saved: Saved) -> Saved:
    """The same results in the present form. Timeouts had no rows then, and so have none now."""
    tables = dict(saved.tables)
    people, rounds, plays, answers = (tables[t] for t in ("people", "rounds", "plays", "answers"))
    asked = answers.groupby(["game", "play"]).size()
    is_coached = plays["round"].isin(rounds.loc[rounds["coached"], "round"])
    added: dict[str, dict[str, Any]] = {
        "people": {"player": people.index + 1},
        "rounds": {"experiment": False},
        "plays": {
            "coached": is_coached & (plays["by"] != "bot"),
            "asked": asked.reindex(pd.MultiIndex.from_frame(plays[["game", "play"]]))
            .fillna(0)
            .array,
        },
    }
    for title, columns in added.items():
        # A user may have added a column of the same name.
        tables[title] = tables[title].assign(
            **{k: v for k, v in columns.items() if k not in tables[title]}
        )
    tables["games"] = with_winners(tables["games"], saved.records, saved.names)
    tables["people"] = with_participation(tables, saved.records, saved.names)
    tables["predictions"] = pd.DataFrame()
    tables["about"] = pd.DataFrame({"language": ["en"], "hides_names": [False]})
    for title in ("people", "rounds", "plays", "answers", "predictions", "about"):
        tables[title] = typed(tables[title], title, saved.names)
    # It has no room's id, so its games stand for one.
    room = " ".join(f"{record.fixture.seed}:{record.checksum}" for record in saved.records)
    settings = {"rooms": [room] if room else [], "games": list(range(len(saved.games)))}
    return saved._replace(tables=tables, settings=settings)
