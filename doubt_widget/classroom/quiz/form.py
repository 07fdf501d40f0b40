"""The student's side of the quiz: a name, ten sliders one after another, and a code."""

from collections.abc import Callable, Sequence
from html import escape

import ipywidgets as widgets

from doubt_widget.classroom.quiz.codes import STEPS, tidy_name
from doubt_widget.classroom.quiz.questions import Question, panel, question_html


class Form:
    def __init__(
        self, questions: Sequence[Question], code: Callable[[str, list[float]], str]
    ) -> None:
        self.questions, self.code, self.page = questions, code, 0
        self.screen = widgets.HTML()
        self.name = widgets.Text(description="Your name")
        # A slider for each claim, because a click on Next can overtake a slider's last move.
        self.sliders = [_slider() for _ in questions]
        self.back = widgets.Button(description="Back")
        self.next = widgets.Button(button_style="primary")
        self.back.on_click(lambda _: self.turn(-1))
        self.next.on_click(lambda _: self.turn(1))
        for control in (self.name, *self.sliders):
            control.observe(lambda _: self.draw(), "value")
        self.widget = widgets.VBox(
            [self.screen, self.name, *self.sliders, widgets.HBox([self.back, self.next])],
            layout={"max_width": "56em"},
        )
        self.draw()

    def turn(self, pages: int) -> None:
        self.page = max(0, min(self.page + pages, len(self.questions) + 1))
        self.draw()

    def draw(self) -> None:
        page, last = self.page, len(self.questions)
        if 1 <= page <= last:
            self.screen.value = question_html(self.questions[page - 1], page)
        else:
            self.screen.value = panel(self.ending() if page else self.welcome())
        _show(self.name, not 1 <= page <= last)
        for number, slider in enumerate(self.sliders, 1):
            _show(slider, number == page)
        self.back.disabled, self.next.disabled = page == 0, page > last
        self.next.description = "Begin" if page == 0 else "Next" if page < last else "Finish"

    def welcome(self) -> str:
        view = self.questions[0].view
        rules = dict(view.rules.describe(view.players))
        return (
            f"{_heading('Truth or bluff?')}<p>You will see ten claims, each from a different game "
            f"of {view.rules.title}. For each, give the chance that it is a bluff. The other "
            "players are bots: some lie only when they must, and some for the fun of it.</p>"
            f"<p><b>The cards.</b> {rules['Cards']}</p><p><b>A turn.</b> {rules['Your turn']}</p>"
        )

    def ending(self) -> str:
        guesses = [slider.value for slider in self.sliders]
        listed = ", ".join(f"{guess:.0%}" for guess in guesses)
        nameless = "" if tidy_name(self.name.value) else "<p><b>Type your name below.</b></p>"
        return (
            f"{_heading('Give this line to your teacher')}"
            '<p><span class="quiz-code" style="display:inline-block;font:700 1.6em monospace;'
            'background:#fffdf7;color:#1b1b1f;padding:10px 14px;border-radius:6px;user-select:all">'
            f"{escape(self.code(self.name.value, guesses))}</span></p>{nameless}"
            f"<p>Click it to select it, and copy it. It holds your ten guesses: {listed}.</p>"
        )


def _show(control: widgets.DOMWidget, is_shown: bool) -> None:
    # Setting it back to None would never reach the page in JupyterLite.
    control.layout.display = "flex" if is_shown else "none"


def _heading(text: str) -> str:
    return f'<div style="font-size:1.5em;font-weight:700;margin-bottom:10px">{text}</div>'


def _slider() -> widgets.FloatSlider:
    return widgets.FloatSlider(
        0.5,
        min=0,
        max=1,
        step=1 / STEPS,
        readout_format=".0%",
        description="Chance of a bluff",
        style={"description_width": "initial"},
        layout={"width": "98%"},
    )
