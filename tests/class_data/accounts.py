"""An unruly class whose students each write down what they did, as they do it.

They act on their screens alone. Only for a claim's number, its truth and the coach's view of it do
they look at the game being played. Nothing here reads the store or the room's notes of decisions.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import doubt_widget as dw
from doubt_widget.room.slides import QUESTIONS
from tests.room.helpers import Hall

RULES = [
    *("cheat", "desconfia", "dubito", "one_card"),
    dw.Rules(doubters="anyone").options(),
    dw.Rules(count_lies=True, doubters="together", decks=1).options(),
]


class Made(NamedTuple):
    """A play or an answer. `game` is its round, its table, and its number in that round."""

    game: tuple
    play: int
    player: int
    kind: str  # "play", "doubt", "believe" or "timeout"
    count: int
    bluff: bool
    last: bool
    coached: bool
    seconds: float  # For which it was on their screen,
    is_exact: bool  # and whether they could act for all that time.
    cards: str = ""
    forced: bool = False
    advice: str = ""
    gain: float = 0


@dataclass
class Student:
    id: int
    name: str
    token: str
    phone: object
    diligence: float
    is_removed: bool = False
    thinking: Counter = field(default_factory=Counter)  # Seconds, by decision.


class Classroom:
    def __init__(self, folder, seed):
        self.rng, self.hall = Random(seed), Hall(folder, seed)
        self.students, self.made, self.games = [], [], {}
        self.guesses, self.predictions = {}, {}
        self.experiments, self.quizzes, self.hides_names = set(), 0, False
        self.crashed_in = set()  # Games in which a decision may have no seconds.
        for _ in range(self.rng.randint(3, 6)):
            self.join()

    @property
    def present(self):
        return [student for student in self.students if student.phone]

    @property
    def board(self):
        return self.hall.board.shown()

    def step(self):
        """One thing happens: mostly a tap or a wait."""
        weights = {
            **{self.tap: 100, self.wait: 45, self.drop: 2, self.come_back: 6, self.join: 0.5},
            **{self.pause: 0.7, self.rename: 0.5, self.remove: 0.4, self.hide_names: 0.3},
            **{self.end: 0.4, self.crash: 0.6, self.teach: 12},
        }
        self.rng.choices([*weights], [*weights.values()])[0]()
        for table in self.hall.tables if self.hall.state.round else ():
            self.games[self._game_of(table)] = table.match.game, table.stored.players

    def join(self):
        number = len(self.students) + 1
        (phone,) = self.hall.join(name := f"Student {number}")
        diligence = self.rng.choice([0.05, 0.5, 1, 1])
        self.students.append(Student(number, name, phone.token, phone, diligence))

    def drop(self):
        for student in self.rng.sample(self.present, min(1, len(self.present))):
            student.phone.drop()
            student.phone = None

    def come_back(self):
        for student in self.students:
            if not (student.phone or student.is_removed) and self.rng.random() < 0.6:
                student.phone = self.hall.rejoin(student.token)

    def pause(self):
        self.hall.order("pause")

    def end(self):
        self.hall.order("end")

    def hide_names(self):
        self.hides_names = not self.hides_names
        self.hall.order("hide_names", on=self.hides_names)

    def rename(self):
        student = self.rng.choice(self.students)
        if not self.hall.order("rename", player=student.id, name=(name := f"{student.name[:20]}+")):
            student.name = name

    def remove(self):
        student, erase = self.rng.choice(self.students), self.rng.random() < 0.5
        if student.is_removed:
            student.is_removed = bool(self.hall.order("restore", player=student.id))
            return
        self.hall.order("remove", player=student.id, erase=erase)
        student.is_removed, student.phone = True, None
        student.name = f"Player {student.id}" if erase else student.name

    def crash(self):
        self.hall.close()
        self.hall = Hall(self.hall.folder)
        self.crashed_in.update(self.games)
        for student in self.students:
            student.phone = None
        self.come_back()

    def teach(self):
        """The teacher moves things on."""
        board, order, rng = self.board, self.hall.order, self.rng
        if board["paused"]:
            order("resume")
        elif board["quiz"] and rng.random() < 0.8:
            for _press in range(rng.randint(1, 4)):
                order(rng.choice(["next"] * 6 + ["previous"]), step=self.board["quiz"]["step"])
        elif self.hall.state.is_playing:
            pass
        elif not board["quiz"] and rng.random() < 0.1:
            order("quiz")
            self.quizzes += 1
        elif not board["quiz"] and rng.random() < 0.25:
            order("show", kind="guess", slide=rng.choice([*QUESTIONS]))
        else:
            self._start()

    def _start(self):
        pick = self.rng.choice
        choices = {
            "rules": pick(RULES),
            "table_size": pick([2, 3, 4]),
            "hand_size": pick([1, 2, 3]),
            "coach": pick([False, True, "half"]),
            "guess_first": pick([False, True]),
            "minutes": pick([None, 1, 2]),
            "doubt_seconds": pick([3, 8]),
            "turn_seconds": pick([5, 20]),
        }
        if not self.hall.order("start", choices=choices) and choices["coach"] == "half":
            self.experiments.add(self.board["rounds"])

    def wait(self):
        """Some seconds go by. Whoever loses a claim from their screen meanwhile has let it go."""
        clock = self.hall.room.clock
        until = clock() + self.rng.choice([0.5, 1, 2, 6])
        while clock() < until:
            due = self.hall.state.next_due()
            seconds = max(0, min(until, until if due is None else due) - clock())
            asked = {s.id: self._decision(s) for s in self.present}
            unanswered = {}
            for student in self.present:
                if asked[student.id] and not student.phone.screen["paused"]:
                    student.thinking[asked[student.id]] += seconds
                    state = student.phone.table
                    is_theirs = not state["seats"][state["seat"]]["stand_in"]
                    if state["phase"] == "doubt" and not state["claim"]["last"] and is_theirs:
                        unanswered[student.id] = self._answer(student, "timeout")
            self.hall.skip(seconds + 1e-9)
            for student in self.present:
                is_gone = student.phone.table and self._decision(student) != asked[student.id]
                if student.id in unanswered and is_gone:
                    self.made.append(unanswered[student.id])

    def tap(self):
        for student in self.rng.sample(self.present, len(self.present)):
            if self.rng.random() < student.diligence and self._act(student):
                return
        self.wait()

    def _act(self, student):
        phone, chance = student.phone, self.rng.randint(0, 20) / 20
        quiz, prediction = phone.screen["quiz"], phone.screen["prediction"]
        if quiz and quiz["open"]:
            phone.say(type="quiz_guess", step=quiz["step"], chance=chance)
            self.guesses[("quiz", self.quizzes), quiz["step"] // 4, student.id] = chance
        elif prediction:
            phone.say(type="predict", slide=prediction["slide"], chance=chance)
            self.predictions[prediction["slide"], phone.screen["round"], student.id] = chance
        elif phone.screen["away"]:
            phone.say(type="back")
        elif phone.screen["paused"] or not self._decision(student):
            return False
        elif phone.table["turn"] is None:
            about = self._answer(student, "guess")
            chance = chance if self.rng.random() < 0.9 else None
            self._send(student, type="guess", chance=chance)
            if chance is not None:
                self.guesses[about.game, about.play, student.id] = chance
        else:
            self._take_turn(student, phone.table["turn"])
        return True

    def _take_turn(self, student, turn):
        is_implied = turn["doubt"] and turn["play"] and self.rng.random() < 0.3
        if turn["doubt"]:
            kind = "doubt" if self.rng.random() < 0.3 and not is_implied else "believe"
            self.made.append(self._answer(student, kind))
            if not is_implied:
                self._send(student, type=kind)
                return
        if turn["play"]["may_pass"] and self.rng.random() < 0.1:
            self._send(student, type="pass")
            return
        hand, offer = student.phone.table["hand"], turn["play"]
        rank = self.rng.choice(offer["ranks"])
        true = offer["true_cards"][rank]
        source = true if true and self.rng.random() < 0.6 else hand
        cards = self.rng.sample(
            source, self.rng.randint(1, min(len(source), offer["max_cards"], 3))
        )
        count = 1 if offer["count_lies"] and self.rng.random() < 0.3 else len(cards)
        is_bluff = count != len(cards) or not set(cards) <= set(true)
        game = self._table(student).match.game
        made = self._made(student, "play", game.plays, count, is_bluff, len(cards) == len(hand))
        self._send(
            student,
            type="play",
            cards=cards,
            rank=rank,
            **{"count": count} if offer["count_lies"] else {},
        )
        seat = self._table(student).seats[student.id]
        plays = [event for event in game.events if event.kind == "played"]
        # A bot may have doubted the open claim first, and the cards then stayed in the hand.
        if len(plays) > made.play and plays[made.play].seat == seat:
            is_forced = not any(offer["true_cards"].values())
            self.made.append(made._replace(cards=" ".join(sorted(cards)), forced=is_forced))

    def _send(self, student, **intent):
        reply = student.phone.tap(**intent)
        assert list(reply) == ["id"], reply

    def _table(self, student):
        return self.hall.state.round.table_of[student.id]

    def _game_of(self, table):
        return table.stored.round, table.number, table.stored.number

    def _decision(self, student):
        """A value for the decision that the student's screen asks for, if it asks for one."""
        state = student.phone.table
        if not state or not (state["turn"] or (state["guess"] and state["guess"]["asking"])):
            return None
        table = self._table(student)
        return self._game_of(table), table.match.game.moves

    def _made(self, student, kind, *claim):
        table, state = self._table(student), student.phone.table
        game, coached = self._game_of(table), student.phone.screen["table"]["settings"]["coach"]
        has_timed_out = any(
            m[:4:2] == (game, student.id) and m.kind == "timeout" for m in self.made
        )
        is_exact = not (has_timed_out or (state["reveal"] and state["reveal"]["fresh"]))
        seconds = student.thinking[self._decision(student)]
        return Made(game, claim[0], student.id, kind, *claim[1:], coached, seconds, is_exact)

    def _answer(self, student, kind):
        game, state = self._table(student).match.game, student.phone.table
        played = next(event for event in reversed(game.events) if event.kind == "played")
        claim = state["claim"]["count"], played.is_bluff, state["claim"]["last"]
        cost = dw.odds(game.view(state["seat"])).cost
        gain = len(game.pile) / cost.rivals if played.is_bluff else -len(game.pile)
        made = self._made(student, kind, game.plays - 1, *claim)
        return made._replace(advice=cost.verdict, gain=gain)

    def wins(self):
        """Each student's first places, but for those in which they tapped under half the plays."""
        wins, tapped = Counter(), defaultdict(int)
        for made in self.made:
            tapped[made.game, made.player] += made.kind == "play"
        for key, (game, players) in self.games.items():
            if game.places and (player := players[game.places[0]]):
                plays = sum(e.kind == "played" and e.seat == game.places[0] for e in game.events)
                wins[player] += 2 * tapped[key, player] >= plays
        return wins
