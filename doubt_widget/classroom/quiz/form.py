"""The quiz's widgets: the student's form, and the box in which the teacher pastes the lines."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from doubt_widget.classroom.course.sliders import following, guess
from doubt_widget.classroom.quiz.codes import STEPS
from doubt_widget.classroom.quiz.questions import Question
from doubt_widget.display import render

EVEN = 0.5


class PageButtons(anywidget.AnyWidget):
    """The form's Back and Next. Unlike a stock Button, it can tell a double click from two."""

    _esm = (files(__package__) / "page_buttons.js").read_text(encoding="utf-8")
    page = traitlets.Int(0).tag(sync=True)
    claims = traitlets.Int().tag(sync=True)


class Form:
    """The student's form: a page for the name, one for each claim, and one with the line."""

    def __init__(
        self, questions: Sequence[Question], line_for: Callable[[str, list[float]], str]
    ) -> None:
        self.questions, self.line_for = questions, line_for
        self.screen = ipywidgets.HTML()
        self.name = ipywidgets.Text(description="Your name")
        # A slider for each claim, because a click on Next can overtake a slider's last move.
        self.sliders = [guess("Chance of a bluff") for _ in questions]
        for slider in self.sliders:
            slider.step = 1 / STEPS
        self.buttons = PageButtons(claims=len(questions))
        self.buttons.on_msg(lambda _widget, message, _buffers: self.pressed(message))
        for control in (self.name, *self.sliders):
            control.observe(lambda _: self.draw(), "value")
        self.widget = ipywidgets.VBox(
            [self.screen, self.name, *self.sliders, self.buttons], layout={"max_width": "56em"}
        )
        self.draw()

    def pressed(self, message: dict[str, Any]) -> None:
        """Turn to the page that a press names, after erasing the form if it says `clear`.

        It names a page and not a direction, so that a repeat on a slow kernel is harmless.
        """
        if message.get("clear"):
            self.name.value = ""
            for slider in self.sliders:
                slider.value = EVEN
        self.buttons.page = max(0, min(message["page"], len(self.questions) + 1))
        self.draw()

    def draw(self) -> None:
        """Show the current page with only its controls, and update the line to hand in."""
        page, name = self.buttons.page, self.name.value.strip()
        guesses = [slider.value for slider in self.sliders]
        line = self.line_for(name, guesses) if name else ""
        html = render(
            "quiz/form.html", page=page, questions=self.questions, guesses=guesses, line=line
        )
        self.screen.value = str(html)
        _show(self.name, not 1 <= page <= len(self.questions))
        for number, slider in enumerate(self.sliders, 1):
            _show(slider, number == page)


def paste_box(label: str, text: str, score: Callable[[str], object]) -> Any:
    """A text box with its results under it. Unlike a string in a cell, it holds any text."""
    box = ipywidgets.Textarea(text, placeholder=label, rows=6, layout={"width": "min(52em, 98%)"})
    return following([box], lambda: score(box.value))


def _show(control: ipywidgets.DOMWidget, is_shown: bool) -> None:
    # Setting it back to None would never reach the page in JupyterLite.
    control.layout.display = "flex" if is_shown else "none"
