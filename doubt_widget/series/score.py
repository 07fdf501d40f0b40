"""The running score over several games."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from doubt_widget.match import protocol
from doubt_widget.match.places import Places
from doubt_widget.text import _, decimal, ngettext


class ScoreRow(NamedTuple):
    seat: int
    name: str
    games: int
    wins: int
    mean_place: float | None  # Over the games that were played for places.


def score_rows(names: Sequence[str], results: Sequence[Places]) -> list[ScoreRow]:
    winners = [places[0] for places in results]
    ranked = [places for places in results if len(places) > 1]
    return [
        ScoreRow(
            seat,
            name,
            len(results),
            winners.count(seat),
            fmean(places.index(seat) + 1 for places in ranked) if ranked else None,
        )
        for seat, name in enumerate(names)
    ]


def score_panel(names: Sequence[str], results: Sequence[Places]) -> protocol.Score | None:
    if not results:
        return None
    rows = sorted(score_rows(names, results), key=lambda row: (-row.wins, row.mean_place or 0))
    title = ngettext("Score after {count} game", "Score after {count} games", len(results))
    return {
        "title": title.format(count=len(results)),
        "columns": [_("Player"), _("Wins"), *([_("Mean place")] if rows[0].mean_place else [])],
        "rows": [
            [row.name, str(row.wins), *([decimal(row.mean_place)] if row.mean_place else [])]
            for row in rows
        ],
    }
