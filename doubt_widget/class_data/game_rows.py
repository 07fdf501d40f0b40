"""A stored table played back: who made each move, and what each person knew when they answered."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from doubt_widget.engine import Accepted, Doubted, Game, Played, View, saved_games
from doubt_widget.lab.recording import GameRecord, record_of
from doubt_widget.lab.seating import Fixture
from doubt_widget.match.decisions import Decision, taken_over
from doubt_widget.match.history import History
from doubt_widget.match.record import decode
from doubt_widget.probability import odds
from doubt_widget.probability.forecast import textbook_draw

BOT = "bot"

Row: TypeAlias = dict[str, Any]  # By the columns of the results. `claimer` is still a seat.


class PlayedGame(NamedTuple):
    """People are seats here, so that a new name needs no second playback."""

    game: Game
    record: GameRecord
    plays: list[Row]
    answers: list[Row]
    guesses: list[Row]
    missed: Counter[int]  # By seat: the decisions that a stand-in made.
    taken_over: tuple[int, ...]  # The seats at which a stand-in made most of the plays.


@lru_cache(maxsize=1024)
def played_back(text: str) -> PlayedGame:
    """The coach's figures take most of the time, and a finished game's never change."""
    saved = decode(saved_games.parse(text))
    game, history = saved.game, History(saved.game)
    played = [past.played for past in history.plays]
    made = {d.play: d for d in saved.notes.decisions if d.kind == "play"}
    doubts = {(d.play, d.seat): d.by for d in saved.notes.decisions if d.kind == "doubt"}
    heard = _answers_heard(game)
    plays: list[Row] = []
    for number, answered in enumerate(heard):
        doubter = next((seat for seat in answered if answered[seat]), None)
        plays.append(
            {
                "seconds": made[number].seconds if number in made else None,
                "by": made[number].by if number in made else BOT,
                "doubter_by": None if doubter is None else doubts.get((number, doubter), BOT),
            }
        )
    answers = []
    for decision in saved.notes.decisions:
        if decision.by == "person" and decision.kind in ("doubt", "believe"):
            number, view = decision.play, game.at(decision.move).view(decision.seat)
            is_moot = any(heard[number].values()) and decision.seat not in heard[number]
            row = _answer(decision, view, played[number])
            answers.append(row | {"claimer_by": plays[number]["by"], "moot": is_moot})
    guesses = [
        _about(number, game.at(history.plays[number].move).view(seat), played[number])
        | {"guess": guess, "coach": coach}
        for number, seat, guess, coach in saved.notes.guesses
        if guess is not None
    ]
    record = record_of(game, Fixture(0, 0, game.seed, tuple(range(game.players))))
    taken = taken_over(saved.notes.decisions)
    missed = Counter(
        decision.seat for decision in saved.notes.decisions if decision.by == "stand_in"
    )
    return PlayedGame(game, record, plays, answers, guesses, missed, taken)


def _answers_heard(game: Game) -> list[dict[int, bool]]:
    """For each play, the seats whose answers reached the engine, and whether they doubted it."""
    heard: list[dict[int, bool]] = []
    for event in game.events:
        if isinstance(event, Played):
            heard.append({})
        elif isinstance(event, Accepted | Doubted):
            heard[-1][event.seat] = isinstance(event, Doubted)
    return heard


def _answer(made: Decision, view: View, play: Played) -> Row:
    found = odds(view)
    cost = found.cost
    assert cost, "Nobody answers their own claim."
    return _about(made.play, view, play) | {
        "pile_size": view.pile_size,
        "last": view.is_last_play,
        "answer": made.kind,
        "doubted": made.kind == "doubt",
        "seconds": made.seconds,
        "coach": found.bluff,
        "break_even": cost.break_even,
        "advice": cost.verdict,
        "gain": cost.pile / cost.rivals if play.is_bluff else -cost.pile,
    }


def _about(number: int, view: View, play: Played) -> Row:
    """What an answer and a guess both say of the claim."""
    assert view.claim
    return {
        "play": number,
        "seat": view.seat,
        "claimer": play.seat,
        "count": play.count,
        "textbook": float(1 - textbook_draw(view, view.claim).at_least(play.count)),
        "bluff": bool(play.is_bluff),
    }
