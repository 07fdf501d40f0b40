"""The class quiz, a claim at a time: the class's guesses, then the coach's, then the truth."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import fmean

from doubt_widget.classroom.quiz.questions import QUESTIONS, Question, questions
from doubt_widget.classroom.quiz.results import Answer, scored
from doubt_widget.engine import Rules
from doubt_widget.match.felt import texts
from doubt_widget.match.guesses import figure
from doubt_widget.match.lineup import DEFAULT_PLAYERS, Lineup, default_names, shown_name
from doubt_widget.match.protocol import Figure
from doubt_widget.probability.scores import brier_score
from doubt_widget.room import protocol
from doubt_widget.text import _, count_cards, decimal

STAGES: tuple[protocol.QuizStage, ...] = ("asking", "class", "coach", "truth")
LAST_STEP = QUESTIONS * len(STAGES)
UNANSWERED = 0.5  # In a score, so that skipping the hard claims gains nothing.
BEST = 10


_questions = lru_cache(maxsize=16)(questions)


@dataclass(frozen=True)
class LiveQuiz:
    """The quiz at one step, as it is stored. The next step is a copy, with the same `guesses`."""

    number: int
    seed: int
    rules: Rules
    step: int = 0
    ended: bool = False
    guesses: dict[tuple[int, int], float] = field(default_factory=dict)  # By claim and player.

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return _questions(self.seed, self.rules, DEFAULT_PLAYERS)

    @property
    def revealed(self) -> int:
        """How many claims have had their truth shown."""
        return (self.step + 1) // len(STAGES)

    @property
    def claim(self) -> int:
        return min(self.step // len(STAGES), QUESTIONS - 1)

    @property
    def question(self) -> Question:
        return self.questions[self.claim]

    @property
    def stage(self) -> protocol.QuizStage:
        return "scores" if self.step == LAST_STEP else STAGES[self.step % len(STAGES)]

    def on_phone(self, player: int) -> protocol.PhoneQuiz:
        guess, score = self.guesses.get((self.claim, player)), None
        if self._has_reached("truth"):
            told = self.questions[: self.revealed]
            truths = [question.bluff for question in told]
            yours = brier_score(self._answers(player)[: len(told)], truths)
            coach = brier_score([question.coach for question in told], truths)
            text = _("Your Brier score is {yours}, and the coach’s is {coach}. Lower is better.")
            score = text.format(yours=decimal(yours, 3), coach=decimal(coach, 3))
        return {**self._shown(), "yours": None if guess is None else figure(guess), "score": score}

    def on_board(self, names: Mapping[int, str], present: int) -> protocol.BoardQuiz:
        made = self._made()
        tenths = [int(guess * 10 + 0.5) for guess in made]
        return {
            **self._shown(),
            "answered": len(made),
            "present": max(present, len(made)),
            "spread": [*map(tenths.count, range(11))] if self._has_reached("class") else None,
            "scores": self._scores(names) if self.stage == "scores" else None,
            "next": self._next_label(),
        }

    def _made(self) -> list[float]:
        claim = self.claim
        return [guess for (number, _player), guess in self.guesses.items() if number == claim]

    @cached_property
    def _mean(self) -> Figure | None:
        """Nobody can guess once it is shown, and every phone needs it."""
        made = self._made() if self._has_reached("class") else []
        return figure(fmean(made)) if made else None

    def _answers(self, player: int) -> tuple[float, ...]:
        return tuple(self.guesses.get((claim, player), UNANSWERED) for claim in range(QUESTIONS))

    def _has_reached(self, stage: protocol.QuizStage) -> bool:
        return self.step >= self.claim * len(STAGES) + STAGES.index(stage)

    def _shown(self) -> protocol.QuizClaim:
        names = tuple(map(shown_name, default_names(Lineup().seats)))
        view = self.question.view._replace(names=names)
        question = self.question._replace(view=view)
        has_coach, has_truth = self._has_reached("coach"), self._has_reached("truth")
        others = view.order.after(view.seat)
        sizes = ", ".join(f"{view.names[seat]} {view.hand_sizes[seat]}" for seat in others)
        title = _("Claim {number} of {total}").format(number=self.claim + 1, total=QUESTIONS)
        situation = _("The pile now has {cards}. Cards left: {sizes}.")
        return {
            "step": self.step,
            "stage": self.stage,
            "title": _("The scores") if self.stage == "scores" else title,
            "sentence": question.sentence,
            "count": question.claim.count,
            "situation": situation.format(cards=count_cards(view.pile_size), sizes=sizes),
            "earlier": question.earlier_events,
            "hand": texts(view.hand),
            "mean": self._mean,
            "textbook": figure(question.textbook) if has_coach else None,
            "coach": figure(question.coach) if has_coach else None,
            "cards": texts(question.cards) if has_truth else None,
            "bluff": question.bluff if has_truth else None,
        }

    def _scores(self, names: Mapping[int, str]) -> list[protocol.QuizScore]:
        players = sorted(names.keys() & {player for _claim, player in self.guesses})
        results = scored(self.questions, [Answer(names[p], self._answers(p)) for p in players])
        rows = [(score.brier, score.place, score.name) for score in results.leaderboard[:BEST]]
        rows += [(brier, 0, _(name)) for name, brier in results.yardsticks.items()]
        return [
            {"place": place or None, "name": name, "brier": decimal(brier, 3)}
            for brier, place, name in sorted(rows)
        ]

    def _next_label(self) -> str:
        if self.step == LAST_STEP - 1:
            return _("Show the scores")
        return {
            "asking": _("Show the guesses"),
            "class": _("Show the coach"),
            "coach": _("Show the truth"),
            "truth": _("Next claim"),
            "scores": _("End the quiz"),
        }[self.stage]
