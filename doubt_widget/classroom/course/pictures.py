"""The course's pictures. They are SVG, so they need no plotting library and follow the theme."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import TypeAlias

from doubt_widget.classroom.course.answers import read_number
from doubt_widget.engine import DoubtError

Number: TypeAlias = Fraction | float
Point: TypeAlias = tuple[float, float]

# Okabe and Ito's colours. Shapes, dashes and labels say the same without them.
COLOURS = ("#1f83c2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#888888")
_DASHES = ("none", "8 4", "2 4", "10 3 2 3", "14 4", "4 4")
_SHAPES = (
    "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "m-6.5-6.5h13v13h-13z",
    "m0-7.5l7.5 14h-15z",
    "m0-8l8 8-8 8-8-8z",
    "m0 7.5l7.5-14h-15z",
    "m-7-3h14v6h-14z",
)
_LETTER_WIDTH = 8


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing in a notebook, and the same in words anywhere else."""

    title: str
    words: str
    width: float
    height: float
    body: str

    def __repr__(self) -> str:
        return f"{self.title}\n{self.words}".strip()

    def _repr_html_(self) -> str:
        heading = f'<div style="font-weight:600;line-height:1.5">{escape(self.title)}</div>'
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="margin:6px 0">{heading}'
            f'<svg role="img" aria-label="{escape(self.words)}" fill="currentColor" '
            f'viewBox="0 0 {self.width:.0f} {self.height:.0f}" style="width:{self.width:.0f}px;'
            f'max-width:100%;height:auto;font:14px system-ui,sans-serif">{self.body}</svg></div>'
        )


def bars(values: Mapping[object, Number], title: str = "", *, percent: bool = True) -> Picture:
    """A bar for each label. They are chances, on a scale up to 100%, unless `percent` is off."""
    numbers = {str(label): float(read_number(value)) for label, value in values.items()}
    low, high = min([0, *numbers.values()]), max([float(percent), *numbers.values()])
    left, length = _width(numbers) + 12, 360
    place = _scale(low, high, left, left + length)
    texts = {label: _label(number, percent) for label, number in numbers.items()}
    body = ""
    for row, (label, number) in enumerate(numbers.items()):
        top, (start, end) = 6 + 28 * row, sorted((place(0), place(number)))
        body += _text(left - 8, top + 15, label, "end")
        body += _box(left, top, length, "currentColor", opacity=0.08)
        body += _box(start, top, end - start, COLOURS[number < 0])
        body += _text(left + length + 8, top + 15, texts[label])
    words = "; ".join(f"{label}: {text}" for label, text in texts.items())
    return Picture(title, words, left + length + 70, 28 * len(numbers) + 6, body)


def crowd(shares: Mapping[object, Number], title: str = "") -> Picture:
    """A hundred cases, shared among the labels by their values. Each share is rounded."""
    weights = [read_number(share) for share in shares.values()]
    if not 0 < len(weights) <= len(COLOURS) or min(weights) < 0 or not any(weights):
        raise DoubtError(f"A crowd needs 1 to {len(COLOURS)} shares, none negative and not all 0.")
    counts = [round(100 * weight / sum(weights)) for weight in weights]
    labels = [f"{count}  {label}" for count, label in zip(counts, shares, strict=True)]
    groups = [group for group, count in enumerate(counts) for _ in range(count)]
    body = "".join(_mark(12 + 20 * (i // 5), 16 + 20 * (i % 5), g) for i, g in enumerate(groups))
    for group, label in enumerate(labels):
        body += _mark(436, 16 + 20 * group, group) + _text(452, 21 + 20 * group, label)
    height = 12 + 20 * max(5, len(labels))
    return Picture(title, "; ".join(labels), 460 + _width(labels), height, body)


def curves(
    lines: Mapping[object, Mapping[Number, Number]],
    title: str = "",
    *,
    x: str = "",
    y: str = "",
    mark: Number | None = None,
    span: tuple[float, float] = (0, 0),
) -> Picture:
    """A line through each label's `{x: y}` points, and an upright one at `mark`.

    `x` and `y` name the axes. An axis whose name ends in "%" shows its numbers as percentages.
    The y axis covers at least `span`, which holds it still while a slider moves.
    """
    series = {str(label): _points(points) for label, points in lines.items()}
    if not 0 < len(series) <= len(COLOURS) or not all(series.values()):
        raise DoubtError(f"Give 1 to {len(COLOURS)} lines, each with at least one point.")
    xs, ys = zip(*(point for points in series.values() for point in points), strict=True)
    x_ticks, y_ticks = _ticks(min(xs), max(xs)), _ticks(min(*span, *ys), max(*span, *ys))
    across, up = _scale(x_ticks[0], x_ticks[-1], 60, 470), _scale(y_ticks[0], y_ticks[-1], 230, 34)
    body = _text(4, 18, y.rstrip(" %")) + _text(265, 272, x.rstrip(" %"), "middle")
    for tick in y_ticks:
        body += _line([(60, up(tick)), (470, up(tick))], opacity=0.15 if tick else 0.6)
        body += _text(52, up(tick) + 5, _tick_label(tick, y), "end")
    body += "".join(_text(across(tick), 250, _tick_label(tick, x), "middle") for tick in x_ticks)
    if mark is not None:
        upright = across(float(read_number(mark)))
        body += _line([(upright, 30), (upright, 234)], opacity=0.8)
    for number, (label, points) in enumerate(series.items()):
        level = 44 + 22 * number
        body += _curve([(across(a), up(b)) for a, b in points], number)
        body += _curve([(490, level), (520, level)], number) + _text(528, level + 5, label)
    words = "; ".join(
        f"{label}: from {_tick_label(points[0][1], y)} to {_tick_label(points[-1][1], y)}"
        for label, points in series.items()
    )
    return Picture(title, words, 536 + _width(series), 280, body)


def _points(points: Mapping[Number, Number]) -> list[Point]:
    return sorted((float(read_number(a)), float(read_number(b))) for a, b in points.items())


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that cover the range."""
    rough = (high - low or 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    return [number * step for number in range(first, max(last, first + 1) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * (value - low) / (high - low or 1)


def _label(number: float, percent: bool) -> str:
    if not percent:
        return f"{round(number, 3) + 0:g}".replace("-", "−")
    if number in (0, 1):
        return f"{number:.0%}"
    # Nearly certain must not be rounded to certain.
    return {"0.0%": "< 0.1%", "100.0%": "> 99.9%"}.get(f"{number:.1%}", f"{number:.1%}")


def _tick_label(number: float, axis: str) -> str:
    return f"{round(100 * number, 1):g}%" if axis.endswith("%") else _label(number, False)


def _width(labels: Iterable[str]) -> float:
    return _LETTER_WIDTH * max(map(len, labels), default=0) + 8


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _box(x: float, y: float, width: float, colour: str, opacity: float = 1) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="20" rx="3" '
        f'fill="{colour}" opacity="{opacity}"/>'
    )


def _mark(x: float, y: float, group: int) -> str:
    return f'<path d="M{x} {y}{_SHAPES[group]}" fill="{COLOURS[group]}"/>'


def _line(points: Sequence[Point], opacity: float) -> str:
    return _polyline(points, f'stroke="currentColor" opacity="{opacity}"')


def _curve(points: Sequence[Point], number: int) -> str:
    look = f'stroke="{COLOURS[number]}" stroke-width="2.5" stroke-dasharray="{_DASHES[number]}"'
    return _polyline(points, look)


def _polyline(points: Sequence[Point], look: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke-linejoin="round" {look}/>'
