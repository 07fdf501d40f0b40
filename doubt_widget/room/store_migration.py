"""Turns the rows of a room of format 1 into those of the present format."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from doubt_widget.engine import DoubtError, saved_games
from doubt_widget.match import Match, record
from doubt_widget.match.decisions import Decision
from doubt_widget.match.timed_match import REVEAL_BEATS
from doubt_widget.room.credit import credited_winner, seat_names
from doubt_widget.room.players import hash_of

_TABLES = ("room", "players", "rounds", "tables", "quizzes", "quiz_guesses")
_ONE_TAP_SECONDS = 0.1  # A play so soon after a belief was the tap that implied it.


def take_format_1(database: sqlite3.Connection) -> dict[str, list[Any]]:
    """Drop the old tables, and return the rows for each new one."""
    old = {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in _TABLES}
    for table in _TABLES:
        database.execute(f"DROP TABLE {table}")
    if not old["room"]:
        return {}
    options = json.loads(old["room"][0][1])
    options |= {"token_hash": hash_of(options.pop("teacher_token")), "opened": None}
    settings = {number: json.loads(saved) for number, saved, _ended in old["rounds"]}
    # It did not say when a quiz was held, but one that is still on came after the last round.
    last_round = max(settings, default=0)
    return {
        "room": [(1, json.dumps(options))],
        # Removing a player always took their name out of the data.
        "players": [
            (number, "" if removed else name, token, simulated, "removed" if removed else "member")
            for number, name, token, simulated, removed in old["players"]
        ],
        "rounds": [
            (n, saved, ended or options["closed"], None, None) for n, saved, ended in old["rounds"]
        ],
        "games": [_game(settings.get(row[0], {}), *row) for row in old["tables"]],
        "quizzes": [
            (*start, step, ended or options["closed"], step, 0 if ended else last_round)
            for *start, step, ended in old["quizzes"]
        ],
        "quiz_guesses": old["quiz_guesses"],
    }


def _game(
    settings: dict[str, Any], played: int, table: int, seats: str, text: str, winner: int | None
) -> tuple[object, ...]:
    """A format 1 game as a row of today's `games`, with its decisions and without names."""
    coached = []
    try:
        players, saved = json.loads(seats), saved_games.parse(text)
        coached = [seat for seat, player in enumerate(players) if player and settings["coach"]]
        lineup, game, notes = record.decode(saved)
        decisions = _decisions(Match(lineup, game, notes), saved["table"]["settings"]["countdown"])
        nameless = lineup.named(seat_names(game.players))
        match = Match(nameless, game, notes._replace(decisions=list(decisions)))
        text, winner = record.encode(match), credited_winner(match, players)
    except (DoubtError, ValueError, TypeError, LookupError):
        pass  # A damaged game is kept as it is, and is named when it is read.
    return played, table, table, seats, json.dumps(coached), text, winner


def _decisions(match: Match, countdown: float) -> Iterator[Decision]:
    """The decisions, with timeouts told apart from stand-ins' beliefs, and with true seconds.

    A stand-in for an absent player believed at once, so one that waited for the whole countdown
    was for a player who was there, or who had dropped in its last seconds.
    """
    history, previous = match.history, None
    reveals = {play.revealed_at for play in history.plays}
    for made in match.decisions:
        seconds, claim = made.seconds or 0, history.plays[made.play]
        is_ordinary = history.moments[claim.move].sizes[claim.played.seat] > 0
        if made.by == "stand_in":
            is_timeout = made.kind == "believe" and is_ordinary and 0 < countdown <= seconds
            yield made._replace(by="timeout" if is_timeout else "stand_in", seconds=None)
        elif made.move in reveals:
            yield made._replace(seconds=round(max(0, seconds - REVEAL_BEATS), 3))
        elif not made.is_answer and previous and seconds < _ONE_TAP_SECONDS:
            is_implied = (previous.seat, previous.kind, previous.by) == (
                made.seat,
                "believe",
                "person",
            )
            yield made._replace(seconds=previous.seconds) if is_implied else made
        else:
            yield made
        previous = made
