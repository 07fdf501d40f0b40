"""The quiz, as a student and a teacher use it."""

from collections.abc import Iterable
from typing import Any

from doubt_widget.classroom.quiz.codes import fingerprint_of, line_for
from doubt_widget.classroom.quiz.questions import QUESTIONS, Question, questions
from doubt_widget.classroom.quiz.reading import read_answers
from doubt_widget.classroom.quiz.results import QuizResults, scored
from doubt_widget.classroom.quiz.sources import text_of
from doubt_widget.display.notebook import shown_as
from doubt_widget.engine import DoubtError, Rules, as_rules
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.rules import checked_players
from doubt_widget.errors import brief
from doubt_widget.text.typed_numbers import read_number

# What has been typed outlives its Quiz, so that running a cell again loses nothing.
_forms: dict[tuple[int, Rules], Any] = {}
_pasted: list[str] = []


class Quiz:
    """A quiz of ten claims, the same for everyone with this seed. A cell shows it as a form."""

    def __init__(self, seed: int = 1, rules: Rules | str = "desconfia", players: int = 4) -> None:
        self.seed, self.rules = checked_seed(seed), as_rules(rules)
        self.players = checked_players(players)
        self.questions: tuple[Question, ...] = questions(self.seed, self.rules, self.players)
        self._fingerprint = fingerprint_of(self.questions)

    def code(self, name: str, guesses: Iterable[float | str]) -> str:
        """The line that a student hands in. Each chance of a bluff goes to the nearest 5%."""
        is_list = isinstance(guesses, Iterable) and not isinstance(guesses, str)
        chances = [read_number(guess) for guess in guesses] if is_list else []
        if len(chances) != QUESTIONS:
            raise DoubtError(f"Give a list of {QUESTIONS} chances, not {brief(guesses)}.")
        for number, chance in enumerate(chances, 1):
            if not 0 <= chance <= 1:
                raise DoubtError(f'Guess {number} is not a chance. Write one like 0.35 or "35%".')
        return line_for(str(name), [float(chance) for chance in chances], self._fingerprint)

    def results(self, pasted: object = ...) -> QuizResults:
        """Score the class's lines in a text, a file or a DataFrame, or else in the paste box."""
        text = text_of(_pasted if pasted is ... else pasted)
        return scored(self.questions, *read_answers(text, self._fingerprint))

    @property
    def form(self) -> Any:
        """The widget in which a student answers."""
        from doubt_widget.classroom.quiz.form import Form

        key = (self._fingerprint, self.rules)
        if key not in _forms or _forms[key].comm is None:
            _forms[key] = Form(self.questions, self.code).widget
        return _forms[key]

    def paste_box(self) -> Any:
        """A widget in which to paste the class's lines, with their results under it."""
        from doubt_widget.classroom.quiz.form import paste_box

        def score(text: str) -> QuizResults:
            _pasted[:] = text.splitlines()
            return self.results()

        return paste_box(f"Paste the lines for seed {self.seed} here", "\n".join(_pasted), score)

    def __repr__(self) -> str:
        return f"<Quiz {self.seed}: {QUESTIONS} claims of {self.rules.title}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return shown_as(self.form, repr(self))
