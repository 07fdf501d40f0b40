"""The quiz, as a student and a teacher use it."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any
from zlib import crc32

from doubt_widget.classroom.course.answers import read_number
from doubt_widget.classroom.quiz import codes
from doubt_widget.classroom.quiz.questions import QUESTIONS, Question, questions
from doubt_widget.classroom.quiz.results import QuizResults, scored
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.errors import brief
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import checked_players

MAX_PASTED = 200_000


class Quiz:
    """Ten claims, the same for everyone with this seed. As a cell's value, it is the form."""

    def __init__(self, seed: int = 1, rules: Rules | str = "desconfia", players: int = 4) -> None:
        self.seed, self.rules = checked_seed(seed), as_rules(rules)
        self.players = checked_players(players)
        self.questions: tuple[Question, ...] = questions(self.seed, self.rules, self.players)
        # From the claims themselves, so that a code never scores against other claims than its own.
        shown = [(question.view.hand, *question.claim) for question in self.questions]
        self._fingerprint = crc32(str(shown).encode())

    def code(self, name: str, guesses: Iterable[float | str]) -> str:
        """The line that a student hands in. Each chance of a bluff goes to the nearest 5%."""
        is_list = isinstance(guesses, Iterable) and not isinstance(guesses, str)
        chances = [read_number(guess) for guess in guesses] if is_list else []
        if len(chances) != QUESTIONS:
            raise DoubtError(f"Give a list of {QUESTIONS} chances, not {brief(guesses)}.")
        for number, chance in enumerate(chances, 1):
            if not 0 <= chance <= 1:
                raise DoubtError(f'Guess {number} is not a chance. Write one like 0.35 or "35%".')
        steps = [round(chance * codes.STEPS) for chance in chances]
        return f"{codes.tidy_name(str(name))} {codes.encode(steps, self._fingerprint)}".strip()

    def results(self, pasted: str | Iterable[str] | Mapping[str, str] = "") -> QuizResults:
        """Score the class's lines, each a name and a code. One that is mistyped is set apart."""
        if isinstance(pasted, Mapping):
            pasted = [f"{name} {code}" for name, code in pasted.items()]
        if not isinstance(pasted, Iterable) or isinstance(pasted, bytes):
            raise DoubtError(f"Paste the codes as text, between quotes, not {brief(pasted)}.")
        text = pasted if isinstance(pasted, str) else "\n".join(str(x).strip() for x in pasted)
        if len(text) > MAX_PASTED:
            raise DoubtError(f"That is over {MAX_PASTED:,} characters. Paste only names and codes.")
        lines = re.sub(r"\A\s*\n", "", text).splitlines()
        return scored(self.questions, *codes.read_lines(lines, self._fingerprint))

    @cached_property
    def form(self) -> Any:
        """The widget in which a student answers."""
        from doubt_widget.classroom.quiz.form import Form

        return Form(self.questions, self.code).widget

    def __repr__(self) -> str:
        return f"<Quiz {self.seed}: {QUESTIONS} claims of {self.rules.title}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # The widgets of ipywidgets 7 have no such method to hand this on to.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.form.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, "text/plain": repr(self)}
