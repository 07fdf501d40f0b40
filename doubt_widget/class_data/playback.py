"""A stored game played back: who made each move, and what each person knew when they answered."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from doubt_widget.engine import Accepted, Doubted, Game, Play, Played, View
from doubt_widget.lab.recording import GameRecord, record_of
from doubt_widget.lab.seating import Fixture
from doubt_widget.match.decisions import Decision, Guess, Notes, taken_over
from doubt_widget.probability import odds
from doubt_widget.probability.forecast import textbook_draw

if TYPE_CHECKING:
    from doubt_widget.room.stored import StoredGame

BOT = "bot"
GAMES_KEPT = 2048  # More than a class of 500 plays in a lesson.
DAMAGE = (ValueError, TypeError, LookupError)  # What playing a damaged game back may raise.

Row: TypeAlias = dict[str, Any]  # By the columns of the results, but `claimer` is still a seat.


class PlayedGame(NamedTuple):
    """A game with its rows. People are seats here, so that a new name needs no second playback."""

    text: str  # As it was stored.
    game: Game
    record: GameRecord
    plays: list[Row]
    answers: list[Row]
    guesses: list[Row]
    stood_in: list[Decision]
    taken_over: tuple[int, ...]  # The seats at which a stand-in made most of the plays.
    advice: dict[tuple[int, int], Row]  # The coach's figures, by move and seat.


def played_back(room: str, stored: StoredGame) -> PlayedGame:
    """The game's rows. Of a game that was read before, only the new answers cost much time."""
    kept = _kept(room, stored.round, stored.number)
    earlier = kept[0]
    if earlier and earlier.text == stored.record:
        return earlier
    _lineup, game, notes = stored.saved()
    known = earlier.advice if earlier and _carries_on(game, earlier.game) else {}
    kept[0] = played = _play_back(stored.record, game, notes, known)
    return played


@lru_cache(maxsize=GAMES_KEPT)
def _kept(room: str, round_number: int, number: int) -> list[PlayedGame | None]:
    """A place for the latest playback of one game."""
    return [None]


def _carries_on(game: Game, earlier: Game) -> bool:
    return earlier.moves <= game.moves and game.at(earlier.moves).to_json() == earlier.to_json()


def _play_back(
    text: str, game: Game, notes: Notes, known: Mapping[tuple[int, int], Row]
) -> PlayedGame:
    """Replay a game into rows. `known` is advice already worked out, by move and seat."""
    played = [event for event in game.events if isinstance(event, Played)]
    heard = _answers_heard(game)
    plays = _play_rows(played, notes, heard)
    made_at = defaultdict(list)
    for decision in filter(_is_persons_answer, notes.decisions):
        made_at[decision.move].append(decision)
    answers, guesses, advice = [], [], {}
    replay = game.at(0)
    # Each seat's odds carry on from its last, so the game is gone through once, in order.
    for action in (*game.actions, None):
        for decision in made_at[replay.moves]:
            view, key = replay.view(decision.seat), (decision.move, decision.seat)
            advice[key] = known.get(key) or _advice(view)
            row = _answer_row(decision, view, played[decision.play], len(replay.pile))
            is_heard = decision.seat in heard[decision.play]
            is_moot = any(heard[decision.play].values()) and not is_heard
            about = {"claimer_by": plays[decision.play]["by"], "moot": is_moot, "heard": is_heard}
            answers.append(row | about | advice[key])
        if action is not None:
            replay.apply(action)
        if isinstance(action, Play):
            number = replay.plays - 1
            guesses += [
                _guess_row(guess, replay.view(guess.seat), played[number])
                for guess in notes.guesses
                if guess.play == number and guess.guess is not None
            ]
    record = record_of(game, Fixture(0, 0, game.seed, tuple(range(game.players))))
    stood_in = [decision for decision in notes.decisions if decision.by == "stand_in"]
    taken = taken_over(notes.decisions)
    return PlayedGame(text, game, record, plays, answers, guesses, stood_in, taken, advice)


def _is_persons_answer(decision: Decision) -> bool:
    return decision.is_answer and decision.by != "stand_in"


def _answers_heard(game: Game) -> list[dict[int, bool]]:
    """For each play, the seats whose answers the table heard, and whether they doubted it."""
    heard: list[dict[int, bool]] = []
    for event in game.events:
        if isinstance(event, Played):
            heard.append({})
        elif isinstance(event, Accepted | Doubted):
            heard[-1][event.seat] = isinstance(event, Doubted)
    return heard


def _play_rows(played: list[Played], notes: Notes, heard: list[dict[int, bool]]) -> list[Row]:
    """A row for each play: who made it, how fast, who doubted, and how many people answered."""
    made = {d.play: d for d in notes.decisions if d.kind == "play"}
    doubts = {(d.play, d.seat): d.by for d in notes.decisions if d.kind == "doubt"}
    asked = Counter(d.play for d in filter(_is_persons_answer, notes.decisions))
    rows = []
    for number, answered in enumerate(heard):
        doubter = next((seat for seat, is_doubt in answered.items() if is_doubt), None)
        rows.append(
            {
                "seat": played[number].seat,
                "seconds": made[number].seconds if number in made else None,
                "by": made[number].by if number in made else BOT,
                "doubter_by": None if doubter is None else doubts.get((number, doubter), BOT),
                "asked": asked[number],
            }
        )
    return rows


def _advice(view: View) -> Row:
    """The textbook's and the coach's chances of a bluff, the break-even chance and the advice."""
    found = odds(view)
    if found.cost is None:
        raise LookupError("Nobody answers their own claim.")
    return {
        "textbook": float(1 - found.could_hold),
        "coach": found.bluff,
        "break_even": found.cost.break_even,
        "advice": found.cost.verdict,
    }


def _answer_row(made: Decision, view: View, play: Played, pile_size: int) -> Row:
    """A person's answer as a row. Its `gain` is what a doubt would gain, made or not."""
    rivals = len({*view.order.after(view.seat), play.seat})
    return _about(made.play, view, play) | {
        "pile_size": pile_size,
        "last": view.is_last_play,
        "answer": "timeout" if made.by == "timeout" else made.kind,
        "doubted": made.kind == "doubt",
        "seconds": made.seconds,
        "gain": pile_size / rivals if play.is_bluff else -pile_size,
    }


def _guess_row(made: Guess, view: View, play: Played) -> Row:
    assert view.claim
    textbook = float(1 - textbook_draw(view, view.claim).at_least(play.count))
    chances = {"guess": made.guess, "textbook": textbook, "coach": made.coach}
    return _about(made.play, view, play) | chances


def _about(number: int, view: View, play: Played) -> Row:
    """What an answer and a guess both say of the claim."""
    claim = {"claimer": play.seat, "count": play.count, "bluff": bool(play.is_bluff)}
    return {"play": number, "seat": view.seat, **claim}
