"""`dw.Rehearsal`: a room of simulated students, for trying a lesson with no class."""

from __future__ import annotations

import asyncio
import shutil
import tempfile
import weakref
from math import exp, inf, log
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from doubt_widget.bots.tactics import best_rank, is_impossible, spare_cards, true_cards
from doubt_widget.engine import DoubtError, Rules, View
from doubt_widget.errors import whole_number
from doubt_widget.probability import odds
from doubt_widget.room.players import MAX_PLAYERS
from doubt_widget.room.room import Room

if TYPE_CHECKING:
    from doubt_widget.room.state import RoomState
    from doubt_widget.room.tables import RoundTable

ROUND_SECONDS = 600  # By the tables' clocks. A teacher would end the round by then.
TICK_SECONDS = 0.25
FOLLOWS_COACH = 0.6
SEES_IMPOSSIBLE = 0.8
KEEPS_TRUE_CARDS = 0.25  # Otherwise a bluff by choice pads them.


class Style(NamedTuple):
    """Made up to be varied and fallible. It was not fitted to people."""

    name: str
    bluffing: float  # How often it lies more than it must.
    threshold: float  # It doubts when it thinks a bluff is likelier than this.
    confidence: float  # Above 1, its chances are too near 0 and 1.
    seconds: float  # Its usual time for an answer. A play takes twice that.

    def chance(self, view: View, rng: Random) -> float:
        """A hunch, from the sizes of the claim and of the hand. It counts no cards but its own."""
        assert view.claim
        if is_impossible(view, view.claim) and rng.random() < SEES_IMPOSSIBLE:
            return 1.0
        held = sum(card.rank is view.claim.rank for card in view.hand)
        left = view.hand_sizes[view.claim.seat]
        usual = min(0.9, 0.1 + 0.2 * view.claim.count + 0.1 * held + 1 / (2 + left))
        hunch = self.confidence * (log(usual / (1 - usual)) + rng.gauss(0, 0.7))
        return round(20 / (1 + exp(-hunch))) / 20

    def play(self, view: View, rng: Random) -> dict[str, Any]:
        rank = best_rank(view, rng)
        cards, spares = true_cards(view, rank), spare_cards(view, rank)
        is_bold = rng.random() < self.bluffing
        if not cards and not is_bold and view.may_pass:
            return {"type": "pass"}
        if is_bold and spares and rng.random() < KEEPS_TRUE_CARDS:
            cards, is_bold = [], False
        extra = (not cards) + is_bold * rng.choice((1, 1, 2))
        laid = [*cards, *spares[:extra]][: view.max_cards]
        return {"type": "play", "cards": [str(card) for card in laid], "rank": str(rank)}


STYLES = (
    Style("steady", 0.15, 0.65, 1.0, 2.5),
    Style("bold", 0.5, 0.65, 1.8, 2.0),
    Style("timid", 0.03, 0.7, 0.6, 3.0),
    Style("wary", 0.15, 0.45, 1.3, 2.5),
    Style("rash", 0.35, 0.6, 2.5, 1.5),
    Style("slow", 0.1, 0.6, 0.9, 5.5),
)


class Rehearsal(Room):
    """A room of `students` simulated students, which only this computer can reach.

    `start` and `quiz` finish at once. They go at a class's pace if they are begun from the board,
    or if you have joined at `url` yourself. Nothing is kept, and a new rehearsal closes the last.
    """

    _latest: ClassVar[Rehearsal | None] = None

    def __new__(cls, *unnamed: object, **options: object) -> Self:
        if given := sorted(options.keys() & {"folder", "host", "port", "public_url"}):
            raise DoubtError(
                f"A rehearsal takes no {given[0]}: it stays on this computer, in a temporary "
                "folder. To keep its data, use room.results.save(path)."
            )
        folder = tempfile.mkdtemp(prefix="rehearsal-")
        room = super().__new__(cls, folder=folder)
        weakref.finalize(room, shutil.rmtree, folder, ignore_errors=True)
        return room

    def __init__(self, rules: Rules | str | None = None, *, students: int = 24, **options: Any):
        students = whole_number(students, "students", 1, MAX_PLAYERS)
        super().__init__(rules, host="127.0.0.1", port=0, **options)
        if Rehearsal._latest:
            Rehearsal._latest.close()
        Rehearsal._latest = self
        self._call(lambda state: enrol(state, students))
        self._call(self._keep_playing)

    def start(self, rules: Rules | str | None = None, **settings: Any) -> None:
        """Play a round, with the settings that `Room.start` takes."""

        def at_once(state: RoomState) -> None:
            Room.start(self, rules, **settings)
            if _is_unattended(state):
                finish_round(state)

        self._call(at_once)

    def quiz(self, seed: int = 1) -> None:
        def at_once(state: RoomState) -> None:
            Room.quiz(self, seed)
            while state.quiz and _is_unattended(state):
                _guess_in_quiz(state)
                state.next_stage(state.quiz.step)

        self._call(at_once)

    def _keep_playing(self, state: RoomState) -> None:
        if not self.is_open:
            return
        asyncio.get_running_loop().call_later(TICK_SECONDS, self._keep_playing, state)
        if state.options.paused:
            return
        _guess_in_quiz(state, share=0.1)
        for table in state.tables:
            due, seat = _next_move(state, table)
            if due <= state.clock():
                _move(state, table, seat)
        state.save()


def enrol(state: RoomState, students: int) -> None:
    for _ in range(students):
        number = len(state.players) + 1
        state.add_player(f"Sim {number} {_style(state, number).name}", simulated=True)


def finish_round(state: RoomState) -> None:
    """Each table is played out on a clock of its own, so the seed decides all that happens."""
    for table in state.tables:
        _finish(state, table)
    state.end()


def _finish(state: RoomState, table: RoundTable) -> None:
    now = 1.0
    table.match._stopwatch.clock = lambda: now
    table.match._stopwatch.restart()
    table.set_deadline()
    while table.is_playing and now < ROUND_SECONDS:
        due, seat = _next_move(state, table)
        now = max(now, min(due, table.deadline or inf))
        if now < due:
            state.tick(table)
        elif now < inf:
            _move(state, table, seat)
    table.match._stopwatch.clock = state.clock


def _is_unattended(state: RoomState) -> bool:
    return all(player.simulated for player in state.members)


def _style(state: RoomState, player: int) -> Style:
    style, rng = STYLES[(player - 1) % len(STYLES)], Random(f"style {state.options.seed} {player}")
    return Style(style.name, *(trait * rng.uniform(0.85, 1.15) for trait in style[1:]))


def _next_move(state: RoomState, table: RoundTable) -> tuple[float, int]:
    """When the first of the simulated students will have made up their mind, and their seat."""
    match, moves = table.match, [(inf, 0)]
    for seat in match.waiting_for() if table.is_playing else ():
        player = table.players[seat]
        if player and player.simulated and not player.removed:
            usual = _style(state, player.id).seconds * (1 + (match.game.phase == "play"))
            moves.append(
                (match.decision_began + usual * match.rng(seat).lognormvariate(0, 0.5), seat)
            )
    return min(moves)


def _move(state: RoomState, table: RoundTable, seat: int) -> None:
    """By the messages that a phone sends."""
    player = table.players[seat]
    assert player
    viewer, style = table.viewers[player.id], _style(state, player.id)
    view, rng = viewer.view, Random(table.match.rng(seat).random())

    def send(message: dict[str, Any]) -> None:
        if error := state.handle(player, {"position": viewer.position, **message}).get("error"):
            raise DoubtError(f"{player.name} could not move: {error}")

    if view.phase == "play":
        send(style.play(view, rng))
        return
    chance = style.chance(view, rng)
    if viewer.is_guess_awaited():
        send({"type": "guess", "chance": chance})
    doubts = view.is_last_play or chance > style.threshold
    if viewer.settings.coach and rng.random() < FOLLOWS_COACH and (cost := odds(view).cost):
        doubts = cost.should_doubt
    send({"type": "doubt" if doubts else "believe"})


def _guess_in_quiz(state: RoomState, share: float = 1) -> None:
    """That `share` of those who have yet to guess do so."""
    quiz = state.quiz
    if quiz is None or quiz.stage != "asking":
        return
    for player in state.members:
        is_due = player.simulated and (quiz.claim, player.id) not in quiz.guesses
        if is_due and Random().random() < share:
            rng = Random(f"quiz {state.options.seed} {quiz.number} {quiz.claim} {player.id}")
            chance = _style(state, player.id).chance(quiz.question.view, rng)
            state.guess_quiz(player, quiz.step, chance)
