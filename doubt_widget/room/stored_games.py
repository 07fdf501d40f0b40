"""A stored table played back: who made each move, and what each person knew when they answered."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from doubt_widget.engine import Game, Played, View, saved_games
from doubt_widget.lab.recording import GameRecord, record_of
from doubt_widget.lab.seating import Fixture
from doubt_widget.match.history import History
from doubt_widget.match.record import decode
from doubt_widget.match.state import Decision, Guess
from doubt_widget.probability import odds
from doubt_widget.probability.forecast import textbook_draw

BOT = "bot"


class PlayRow(NamedTuple):
    seconds: float | None
    by: str
    doubter_by: str | None


class AnswerRow(NamedTuple):
    play: int
    seat: int
    claimer: int
    claimer_by: str
    size: int
    pile_size: int
    last: bool
    answer: str
    moot: bool
    seconds: float | None
    textbook: float
    coach: float
    break_even: float
    advice: str
    bluff: bool
    gain: float


class GuessRow(NamedTuple):
    play: int
    seat: int
    claimer: int
    size: int
    guess: float
    textbook: float
    coach: float
    bluff: bool


class StoredGame(NamedTuple):
    """People are seats here, so that a new name needs no second playback."""

    game: Game
    record: GameRecord
    plays: list[PlayRow]
    answers: list[AnswerRow]
    guesses: list[GuessRow]
    missed: Counter[int]  # By seat: the decisions that a stand-in made.
    taken_over: tuple[int, ...]  # The seats at which a stand-in made most of the plays.


@lru_cache(maxsize=1024)
def played_back(text: str) -> StoredGame:
    """The coach's figures take most of the time, and a finished game's never change."""
    saved = decode(saved_games.parse(text))
    game, history = saved.game, History(saved.game)
    played = [past.played for past in history.plays]
    made = {d.play: d for d in saved.decisions if d.kind == "play"}
    doubts = {(d.play, d.seat): d.by for d in saved.decisions if d.kind == "doubt"}
    heard, doubters = _answers_heard(game)
    plays = [
        PlayRow(
            made[number].seconds if number in made else None,
            made[number].by if number in made else BOT,
            doubts.get((number, doubters[number][0]), BOT) if doubters[number] else None,
        )
        for number in range(len(played))
    ]
    answers = []
    for decision in saved.decisions:
        if decision.by == "person" and decision.kind in ("doubt", "believe"):
            number, view = decision.play, game.at(decision.move).view(decision.seat)
            is_moot = bool(doubters[number]) and decision.seat not in heard[number]
            answers.append(_answer(decision, view, played[number], plays[number].by, is_moot))
    guesses = [
        _guess(number, guess, game.at(history.plays[number].move).view(seat), played[number])
        for (number, seat), guess in saved.guesses
        if guess is not None
    ]
    record = record_of(game, Fixture(0, 0, game.seed, tuple(range(game.players))))
    shares = Counter((decision.seat, decision.by) for decision in made.values())
    taken = tuple(s for s in range(game.players) if shares[s, "stand_in"] > shares[s, "person"])
    missed = Counter(decision.seat for decision in saved.decisions if decision.by == "stand_in")
    return StoredGame(game, record, plays, answers, guesses, missed, taken)


def _answers_heard(game: Game) -> tuple[dict[int, list[int | None]], dict[int, list[int]]]:
    """For each play, the seats whose answers reached the engine, and those that doubted it."""
    heard, doubters, replay = defaultdict(list), defaultdict(list), game.at(0)
    for action in game.actions:
        number = replay.plays - 1
        if replay.phase == "doubt":
            heard[number].append(replay.actor)
        for event in replay.apply(action):
            if event.kind == "doubted":
                doubters[number].append(event.seat)
    return heard, doubters


def _answer(made: Decision, view: View, play: Played, claimer_by: str, is_moot: bool) -> AnswerRow:
    found = odds(view)
    cost = found.cost
    assert cost, "Nobody answers their own claim."
    return AnswerRow(
        made.play,
        made.seat,
        play.seat,
        claimer_by,
        play.count,
        view.pile_size,
        view.is_last_play,
        made.kind,
        is_moot,
        made.seconds,
        float(1 - found.could_hold),
        found.bluff,
        cost.break_even,
        cost.verdict,
        bool(play.is_bluff),
        cost.pile / cost.rivals if play.is_bluff else -cost.pile,
    )


def _guess(number: int, guess: Guess, view: View, play: Played) -> GuessRow:
    assert view.claim
    textbook = float(1 - textbook_draw(view, view.claim).at_least(play.count))
    bluff = bool(play.is_bluff)
    return GuessRow(
        number, view.seat, play.seat, play.count, guess.chance, textbook, guess.coach, bluff
    )
