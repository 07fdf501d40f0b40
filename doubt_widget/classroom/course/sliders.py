"""Sliders for the course: one for a guess, and some that redraw a picture."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from doubt_widget.display import render
from doubt_widget.engine import DoubtError


def guess(question: str) -> Any:
    """A slider on which to commit to a chance before working it out. Read it with `.value`."""
    slider = _slider(question, 0.5, 0.0, 1.0)
    slider.layout.width, slider.style.description_width = "min(60em, 95%)", "initial"
    return slider


def explore(draw: Callable[..., object], **ranges: tuple[float, float]) -> Any:
    """Show what `draw` returns, under a slider for each `name=(least, most)` of its arguments.

    A slider starts at its argument's default. One from 0.0 to 1.0 is in percent. Unlike
    `ipywidgets.interact`, the picture is replaced in place, so it does not flicker.
    """
    parameters = inspect.signature(draw).parameters
    sliders = {}
    for name, (least, most) in ranges.items():
        if name not in parameters:
            raise DoubtError(f"The function has no argument {name}, only {', '.join(parameters)}.")
        default = parameters[name].default
        start = least if default is inspect.Parameter.empty else default
        sliders[name] = _slider(name.replace("_", " "), start, least, most)

    def picture() -> object:
        return draw(**{name: slider.value for name, slider in sliders.items()})

    picture()  # A fault that is there from the start gets its traceback.
    return following(list(sliders.values()), picture)


def following(controls: Sequence[Any], draw: Callable[[], object]) -> Any:
    """A widget of the controls above what `draw` returns, redrawn when one of them changes."""
    screen = ipywidgets.HTML()

    def redraw(_change: object = None) -> None:
        try:
            shown = draw()
        except Exception as error:  # An observer's exception would be shown nowhere.
            shown = error if isinstance(error, DoubtError) else f"{type(error).__name__}: {error}"
        parts = shown if isinstance(shown, tuple | list) else [shown]
        screen.value = str(render("course/shown.html", parts=parts))

    for control in controls:
        control.observe(redraw, "value")
    redraw()
    return ipywidgets.VBox([*controls, screen])


def _slider(label: str, start: float, least: float, most: float) -> Any:
    """A slider of whole numbers if both ends are ints. From 0.0 to 1.0 it shows a percentage."""
    if isinstance(least, int) and isinstance(most, int):
        slider = ipywidgets.IntSlider(start, min=least, max=most)
    else:
        digits = ".0%" if (least, most) == (0, 1) else ".2f"
        slider = ipywidgets.FloatSlider(
            float(start), min=least, max=most, step=(most - least) / 100, readout_format=digits
        )
    slider.description = label
    slider.layout.width, slider.style.description_width = "min(36em, 95%)", "10em"
    return slider
