"""Guess first: people's chances of a bluff beside the coach's, scored once the truth is out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doubt_widget.match import protocol
from doubt_widget.match.lineup import shown_name
from doubt_widget.match.match import Match
from doubt_widget.probability.scores import brier_score, calibration_bins
from doubt_widget.text import count_words, decimal, percent

BINS = 5


class GuessRow(NamedTuple):
    """A guess with all that describes it, so that it can outlive its match. It is in English."""

    game: int  # Its number at the table.
    deal: int  # As `History.deal`.
    play: int
    seat: int
    name: str
    claimer: str
    rank: str
    claimed: int
    guess: float
    coach: float
    bluff: bool | None  # None while the cards are hidden.


def guess_rows(match: Match, names: Sequence[str], *, has_ended: bool) -> list[GuessRow]:
    """The guesses of a match. Until it ends, only a reveal tells whether a claim was a bluff."""
    rows = []
    for number, seat, guess, coach in match.guesses.values():
        if guess is not None and coach is not None:
            _move, played, revealed_at = match.history.plays[number]
            bluff = played.is_bluff if has_ended or revealed_at else None
            who, claim = (names[seat], names[played.seat]), (str(played.rank), played.count)
            rows.append(
                GuessRow(0, match.history.deal, number, seat, *who, *claim, guess, coach, bluff)
            )
    return rows


def each_once(rows: Iterable[GuessRow]) -> list[GuessRow]:
    """The rows without repeats, which opening a game again makes. The last of each is kept."""
    return list({(r.deal, r.play, r.seat, r.rank, r.claimed, r.guess): r for r in rows}.values())


def guess_panel(made: Sequence[GuessRow], is_asking: bool, is_over: bool) -> protocol.Guessing:
    """A person's latest guess, their Brier score and the coach's, and at the end calibration."""
    scored = [row for row in made if row.bluff is not None]
    panel: protocol.Guessing = {
        "asking": is_asking,
        "last": _last(made[-1]) if made else None,
        "made": len(made),
        "scored": len(scored),
        "brier": None,
        "calibration": None,
    }
    if scored:
        truths = [bool(row.bluff) for row in scored]
        yours, coach = [row.guess for row in scored], [row.coach for row in scored]
        panel["brier"] = {"yours": _brier(yours, truths), "coach": _brier(coach, truths)}
        if is_over:
            panel["calibration"] = {"yours": _bins(yours, truths), "coach": _bins(coach, truths)}
    return panel


def figure(chance: float) -> protocol.Figure:
    return {"value": round(float(chance), 3), "text": percent(chance)}


def _last(row: GuessRow) -> protocol.LastGuess:
    """The latest guess beside the coach's, as the panel shows it."""
    return {
        "claim": f"{shown_name(row.claimer)}: {count_words(row.claimed, row.rank)}",
        "yours": figure(row.guess),
        "coach": figure(row.coach),
        "bluff": row.bluff,
    }


def _brier(chances: list[float], truths: list[bool]) -> str:
    return decimal(brier_score(chances, truths), 3)


def _bins(chances: list[float], truths: list[bool]) -> list[protocol.CalibrationBin]:
    return [
        {"said": figure(part.forecast), "happened": figure(part.happened), "count": part.size}
        for part in calibration_bins(chances, truths, BINS)
    ]
