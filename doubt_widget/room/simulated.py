"""Simulated students, who play a rehearsal by the messages that phones send."""

from __future__ import annotations

from functools import lru_cache
from math import exp, inf, log
from random import Random
from typing import Any, NamedTuple

from doubt_widget.bots.tactics import best_rank, is_impossible, spare_cards, true_cards
from doubt_widget.engine import DoubtError, View
from doubt_widget.errors import whole_number
from doubt_widget.probability import odds
from doubt_widget.room.live_quiz import LAST_STEP
from doubt_widget.room.players import Player
from doubt_widget.room.state import RoomState
from doubt_widget.room.stored import Prediction
from doubt_widget.room.tables import RoundTable

LONGEST_ROUND_SECONDS = 600  # A teacher would end a round that has no length by then.
GUESSING_SHARE = 0.02  # Of those who have yet to guess, so many do at each tick.
FOLLOWS_COACH = 0.6
SEES_IMPOSSIBLE = 0.8
KEEPS_TRUE_CARDS = 0.25  # Otherwise a bluff by choice pads them.


class Style(NamedTuple):
    """How a simulated student plays. The styles are made up, and were not fitted to people."""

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
        """The message for this student's turn: true cards, a bluff, or a pass."""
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


def enrol(state: RoomState, students: int) -> None:
    """Add simulated students until the room has so many."""
    wanted = whole_number(students, "students", 1, state.roster.most)
    for _ in range(wanted - len(_students(state))):
        number = len(state.roster.players) + 1
        state.roster.add(f"Sim {number} {_style(state.options.seed, number).name}", simulated=True)


def tick(state: RoomState) -> None:
    """Let the simulated students who have made up their minds move, and some of them guess."""
    # They are enrolled first, so one look tells that a real class has none.
    if (first := state.roster.players.get(1)) and first.simulated and not state.options.paused:
        _guess(state, GUESSING_SHARE)
        _play(state)


def finish_at_once(state: RoomState) -> None:
    """Play the round or the quiz to its end on a stopped clock, unless a person has joined."""
    if not all(player.simulated for player in state.roster.members):
        return
    _guess(state, 1)
    while state.quiz and state.quiz.step < LAST_STEP:
        state.move_quiz(state.quiz.step, 1)
        _guess(state, 1)
    clock, played = state.clock, state.round
    if played and played.is_playing:
        state.pause(False)
        with clock.stopped():
            last = inf if played.settings.minutes else clock() + LONGEST_ROUND_SECONDS
            while played.is_playing and clock() < last:
                students = (_next_move(state, table)[0] for table in played.tables)
                room = state.next_due()
                clock.skip_to(min(last, inf if room is None else room, *students))
                state.tick()
                _play(state)
    state.end()


def _students(state: RoomState) -> list[Player]:
    return [player for player in state.roster.members if player.simulated]


@lru_cache(maxsize=1024)
def _style(seed: int, player: int) -> Style:
    style, rng = STYLES[(player - 1) % len(STYLES)], Random(f"style {seed} {player}")
    return Style(style.name, *(trait * rng.uniform(0.85, 1.15) for trait in style[1:]))


def _play(state: RoomState) -> None:
    for table in state.round.tables if state.round else ():
        due, player = _next_move(state, table)
        if due <= state.clock():
            _move(state, table, player)


def _next_move(state: RoomState, table: RoundTable) -> tuple[float, int]:
    """When the first of a table's simulated students will have decided, and who that is."""
    match, moves = table.match, [(inf, 0)]
    for seat in match.waiting_for() if table.is_playing else ():
        player = state.roster[table.stored.players[seat] or 0]
        if player.simulated and player.is_member:
            usual = _style(state.options.seed, player.id).seconds * (
                1 + (match.game.phase == "play")
            )
            luck = _luck(match.lineup.seed, match.history.moves, seat)
            moves.append((match.decision_began + usual * luck, player.id))
    return min(moves)


@lru_cache(maxsize=4096)
def _luck(seed: int | None, move: int, seat: int) -> float:
    """How many times their usual time a student takes over one decision."""
    return Random(f"time {seed} {move} {seat}").lognormvariate(0, 0.5)


def _move(state: RoomState, table: RoundTable, player: int) -> None:
    """Send a simulated student's next move: a play, or a doubt or belief after any guess."""
    viewer, style = table.viewers[player], _style(state.options.seed, player)
    view, rng = viewer.view, Random(table.match.rng(viewer.seat).random())

    def send(message: dict[str, Any]) -> None:
        if error := state.handle(player, {"position": viewer.position, **message}).get("error"):
            raise DoubtError(f"Simulated student {player} could not move: {error}")

    if view.phase == "play":
        send(style.play(view, rng))
        return
    chance = style.chance(view, rng)
    if viewer.is_guess_awaited():
        send({"type": "guess", "chance": chance})
    doubts = view.is_last_play or chance > style.threshold
    with table.with_own_cache():
        if viewer.settings.coach and rng.random() < FOLLOWS_COACH and (cost := odds(view).cost):
            doubts = cost.should_doubt
    send({"type": "doubt" if doubts else "believe"})


def _guess(state: RoomState, share: float) -> None:
    """Let that `share` of those who have yet to guess do so, at the quiz's claim or at a slide."""
    quiz, showing, seed = state.quiz, state.options.showing, state.options.seed
    is_slide_asked = showing is not None and showing.kind == "guess"
    for player in _students(state) if quiz or is_slide_asked else ():
        if Random().random() >= share:
            continue
        if quiz and quiz.may_guess(player.id) and (quiz.claim, player.id) not in quiz.guesses:
            rng = Random(f"quiz {seed} {quiz.number} {quiz.claim} {player.id}")
            chance = _style(seed, player.id).chance(quiz.question.view, rng)
            state.guess_quiz(player.id, quiz.step, chance)
        elif (
            showing and Prediction(showing.slide, state.rounds, player.id) not in state.predictions
        ):
            rng = Random(f"prediction {seed} {showing.slide} {player.id}")
            state.predict(player.id, showing.slide, rng.betavariate(3, 4))
