"""Sliders for the course: one for a guess, and some that redraw a picture."""

import inspect
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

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

    def picture() -> str:
        return _html(draw(**{name: slider.value for name, slider in sliders.items()}))

    def redraw(_change: object) -> None:
        try:
            screen.value = picture()
        except Exception as error:  # An observer's exception would be shown nowhere.
            screen.value = _html(f"{type(error).__name__}: {error}")

    screen = ipywidgets.HTML(picture())
    for slider in sliders.values():
        slider.observe(redraw, "value")
    return ipywidgets.VBox([*sliders.values(), screen])


def _slider(label: str, start: float, least: float, most: float) -> Any:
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


def _html(shown: object) -> str:
    if isinstance(shown, tuple | list):
        return "".join(map(_html, shown))
    if hasattr(shown, "_repr_html_"):
        return f'<div class="jp-RenderedHTMLCommon">{shown._repr_html_()}</div>'
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape(str(shown))}</p>'
