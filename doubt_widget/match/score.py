"""The places in a game, and the running score over several."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, TypeAlias

from doubt_widget.match import protocol
from doubt_widget.text import N_, _, decimal, ngettext

# A finished game's `places`: the winner alone or, in a game for places, every seat in order.
Places: TypeAlias = tuple[int, ...]

_ORDINALS = (
    N_("1st"),
    N_("2nd"),
    N_("3rd"),
    N_("4th"),
    N_("5th"),
    N_("6th"),
    N_("7th"),
    N_("8th"),
    N_("9th"),
    N_("10th"),
)


class ScoreRow(NamedTuple):
    seat: int
    name: str
    games: int
    wins: int
    mean_place: float | None  # Over the games that were played for places.


def place_of(seat: int, places: Places) -> str:
    return _(_ORDINALS[places.index(seat)])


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
