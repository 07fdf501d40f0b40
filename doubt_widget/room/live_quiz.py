"""The class quiz, a claim at a time: the class's guesses, then the coach's, then the truth.

Every score is worked out from whole percentages as they are shown, so a class can check it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import fmean

from doubt_widget.classroom.quiz.questions import QUESTIONS, Question, questions
from doubt_widget.engine import DoubtError, Rules
from doubt_widget.errors import is_between
from doubt_widget.match.felt import texts
from doubt_widget.match.guesses import figure
from doubt_widget.match.lineup import DEFAULT_PLAYERS, Lineup, default_names, shown_name
from doubt_widget.match.protocol import Figure
from doubt_widget.probability.printed_figures import rounded
from doubt_widget.probability.scores import brier_score
from doubt_widget.room import board_protocol, protocol
from doubt_widget.text import _, count_cards, decimal

STAGES: tuple[protocol.QuizStage, ...] = ("asking", "class", "coach", "truth")
LAST_STEP = QUESTIONS * len(STAGES)
UNANSWERED = 0.5  # In a score, so that skipping the hard claims gains nothing.
SLIDER_STEPS = 20  # A guess is a multiple of 5%.
BEST = 10


@lru_cache(maxsize=256)
def _questions_or_refusal(seed: int, rules: Rules) -> tuple[Question, ...] | str:
    """A quiz's claims, or why there are none. With a tiny pack, either can take seconds to find."""
    try:
        return questions(seed, rules, DEFAULT_PLAYERS)
    except DoubtError as error:
        return str(error)


def checked_guess(chance: float) -> float:
    """A guess at the nearest step of the phone's slider."""
    if not is_between(chance, 0, 1):
        raise DoubtError("A guess is a chance from 0 to 1.")
    return round(chance * SLIDER_STEPS) / SLIDER_STEPS


def spread(guesses: Sequence[float]) -> list[int]:
    """How many of the guesses are at each step of the slider."""
    steps = [round(guess * SLIDER_STEPS) for guess in guesses]
    return [steps.count(step) for step in range(SLIDER_STEPS + 1)]


@dataclass(frozen=True)
class LiveQuiz:
    """The quiz at one step, as it is stored. Another step is a copy, with the same `guesses`."""

    number: int
    seed: int
    rules: Rules
    step: int = 0
    ended: bool = False
    reached: int = 0  # The furthest step that has been shown.
    after_round: int = 0
    guesses: dict[tuple[int, int], float] = field(default_factory=dict)  # By claim and player.

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        found = _questions_or_refusal(self.seed, self.rules)
        if isinstance(found, str):
            raise DoubtError(found)
        return found

    @property
    def revealed(self) -> int:
        """How many claims have had their truth shown."""
        return (self.reached + 1) // len(STAGES)

    @property
    def claim(self) -> int:
        return min(self.step // len(STAGES), QUESTIONS - 1)

    @property
    def question(self) -> Question:
        return self.questions[self.claim]

    @property
    def stage(self) -> protocol.QuizStage:
        return "scores" if self.step == LAST_STEP else STAGES[self.step % len(STAGES)]

    def may_guess(self, player: int) -> bool:
        """Whether a guess counts now.

        After going back from the class's guesses, only those who had made none may. Once the coach
        has been shown, nobody may.
        """
        ahead, is_new = self.reached - self.step, (self.claim, player) not in self.guesses
        return self.stage == "asking" and (ahead == 0 or (ahead == 1 and is_new))

    def on_phone(self, player: int) -> protocol.PhoneQuiz:
        """The claim as a phone shows it, with the player's guess and, when due, their score."""
        guess = self.guesses.get((self.claim, player))
        return {
            **self._shown(),
            "open": self.may_guess(player),
            "yours": None if guess is None else figure(guess),
            "score": self._own_score(player) if self._is_at("truth") else None,
            "place": self._own_place(player) if self.stage == "scores" else None,
        }

    def on_board(self, names: Mapping[int, str], present: int) -> board_protocol.BoardQuiz:
        """The claim as the board shows it, with the class's guesses and, at the end, the scores."""
        made, is_last = self._made(self.claim), self.stage == "scores"
        about = _("{rules}, quiz {seed}").format(rules=self.rules.title, seed=self.seed)
        return {
            **self._shown(),
            "about": about,
            "answered": len(made),
            "present": max(present, len(made)),
            "spread": spread(made) if self._is_at("class") else None,
            "scores": self._scores(names) if is_last else None,
            "claims": [self._summary(claim) for claim in range(QUESTIONS)] if is_last else None,
            "next": self._next_label(),
        }

    def _made(self, claim: int) -> list[float]:
        return [guess for (number, _player), guess in self.guesses.items() if number == claim]

    @cached_property
    def _means(self) -> list[float | None]:
        """The class's mean for each claim. It is read only at steps at which nobody can guess."""
        return [fmean(made) if (made := self._made(claim)) else None for claim in range(QUESTIONS)]

    def _brier(self, chances: Sequence[float | None]) -> float:
        """The score over the claims told so far, as it is printed."""
        told = self.questions[: (self.step + 1) // len(STAGES)]
        shown = [UNANSWERED if chance is None else _as_shown(chance) for chance in chances]
        return round(brier_score(shown[: len(told)], [question.bluff for question in told]), 3)

    def _players_brier(self, player: int) -> float:
        return self._brier([self.guesses.get((claim, player)) for claim in range(QUESTIONS)])

    @cached_property
    def _briers(self) -> dict[int, float]:
        """The score of each player who has guessed."""
        return {p: self._players_brier(p) for p in sorted({p for _claim, p in self.guesses})}

    def _place(self, player: int) -> int:
        return 1 + sum(other < self._briers[player] for other in self._briers.values())

    def _own_score(self, player: int) -> str:
        coach = self._brier([question.coach for question in self.questions])
        text = _("Your Brier score is {yours}, and the coach’s is {coach}. Lower is better.")
        return text.format(yours=decimal(self._players_brier(player), 3), coach=decimal(coach, 3))

    def _own_place(self, player: int) -> str:
        if player not in self._briers:
            return _("You made no guess, so you have no place.")
        text = _("Your place: {place} of {count}")
        return text.format(place=self._place(player), count=len(self._briers))

    def _is_at(self, stage: protocol.QuizStage) -> bool:
        """Whether the claim on screen has got to that stage, or beyond."""
        return self.step >= self.claim * len(STAGES) + STAGES.index(stage)

    def _shown(self) -> protocol.QuizClaim:
        """What phones and the board both show of the claim. What is not yet revealed is None."""
        names = tuple(map(shown_name, default_names(Lineup().seats)))
        view = self.question.view._replace(names=names)
        question = self.question._replace(view=view)
        has_coach, has_truth = self._is_at("coach"), self._is_at("truth")
        others = view.order.after(view.seat)
        sizes = ", ".join(f"{view.names[seat]} {view.hand_sizes[seat]}" for seat in others)
        title = _("Claim {number} of {total}").format(number=self.claim + 1, total=QUESTIONS)
        situation = _("The pile now has {cards}. Cards left: {sizes}.")
        return {
            "step": self.step,
            "stage": self.stage,
            "title": _("The scores") if self.stage == "scores" else title,
            "rules": self.rules.title,
            "sentence": question.sentence,
            "count": question.claim.count,
            "situation": situation.format(cards=count_cards(view.pile_size), sizes=sizes),
            "earlier": question.earlier_events,
            "hand": texts(view.hand),
            "mean": _figure(self._means[self.claim]) if self._is_at("class") else None,
            "textbook": _figure(question.textbook) if has_coach else None,
            "coach": _figure(question.coach) if has_coach else None,
            "cards": texts(question.cards) if has_truth else None,
            "bluff": question.bluff if has_truth else None,
        }

    def _summary(self, claim: int) -> board_protocol.QuizSummary:
        """One claim's row in the closing table: the class's mean, the figures and the truth."""
        question = self.questions[claim]
        return {
            "mean": _figure(self._means[claim]),
            "textbook": figure(_as_shown(question.textbook)),
            "coach": figure(_as_shown(question.coach)),
            "bluff": question.bluff,
        }

    def _scores(self, names: Mapping[int, str]) -> list[board_protocol.QuizScore]:
        """The ten best players' Brier scores, sorted among yardsticks such as the coach's."""
        best = sorted(self._briers, key=self._briers.__getitem__)[:BEST]
        rows = [(self._briers[player], self._place(player), names[player]) for player in best]
        yardsticks: dict[str, Sequence[float | None]] = {
            _("The coach"): [question.coach for question in self.questions],
            _("The textbook figure"): [question.textbook for question in self.questions],
            _("Always 50%"): [UNANSWERED] * QUESTIONS,
            **({_("The class's mean guess"): self._means} if self.guesses else {}),
        }
        rows += [(self._brier(chances), 0, name) for name, chances in yardsticks.items()]
        return [
            {"place": place or None, "name": name, "brier": decimal(brier, 3)}
            for brier, place, name in sorted(rows)
        ]

    def _next_label(self) -> str | None:
        """The words on the button that moves the quiz on, or None at its end."""
        if self.step == LAST_STEP - 1:
            return _("Show the scores")
        return {
            "asking": _("Show the guesses"),
            "class": _("Show the coach"),
            "coach": _("Show the truth"),
            "truth": _("Next claim"),
            "scores": None,
        }[self.stage]


def _as_shown(chance: float) -> float:
    """A chance as a whole percentage, never rounded to a certainty that it is not."""
    return chance if chance in (0, 1) else min(max(float(rounded(chance, 2)), 0.01), 0.99)


def _figure(chance: float | None) -> Figure | None:
    return None if chance is None else figure(_as_shown(chance))
