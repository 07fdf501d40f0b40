"""The one chart kit. It draws SVG, so it needs no plotting library and follows the theme."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from doubt_widget.display.html import render
from doubt_widget.errors import DoubtError
from doubt_widget.text import percent as in_percent
from doubt_widget.text.typed_numbers import read_number

Point: TypeAlias = tuple[float, float]
Number: TypeAlias = Fraction | float  # Or, from a student's cell, text such as "35%".

# After Okabe and Ito, for any colour vision. Shapes, dashes and labels say the same without them.
COLOURS = ("#1f83c2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#888888")
_DASHES = ("none", "8 4", "2 4", "10 3 2 3", "14 4", "4 4")
_MARKS = (
    "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "m-6.5-6.5h13v13h-13z",
    "m0-7.5l7.5 14h-15z",
    "m0-8l8 8-8 8-8-8z",
    "m0 7.5l7.5-14h-15z",
    "m-7-3h14v6h-14z",
)
_LETTER_WIDTH = 8


class Shape(NamedTuple):
    """An element of SVG."""

    tag: str
    attributes: Mapping[str, object]
    text: str = ""


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing in a notebook or a template, and the same in words anywhere else."""

    title: str
    words: str
    width: float
    height: float
    shapes: Sequence[Shape]
    stretches: bool = False  # It fills whatever box a style sheet gives it.

    def __repr__(self) -> str:
        return f"{self.title}\n{self.words}".strip()

    def _repr_html_(self) -> str:
        return render("charts/picture.html", picture=self, is_inline=False)

    def __html__(self) -> str:
        return render("charts/picture.html", picture=self, is_inline=not self.title)


def bars(
    values: Mapping[Any, Number],
    title: str = "",
    *,
    percent: bool = True,
    texts: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
) -> Picture:
    """A bar for each label. They are chances, on a scale up to 100%, unless `percent` is off.

    The other mappings give some labels their own text beside the bar, or a colour.
    """
    sizes, colours = _labelled(values), colours or {}
    left, length = _width(sizes) + 12, 360
    ends = [0, float(percent), *sizes.values()]
    place = _scale(min(ends), max(ends), left, left + length)
    texts = {label: _label(value, percent) for label, value in sizes.items()} | dict(texts or {})
    shapes = []
    for row, (label, value) in enumerate(sizes.items()):
        top, (start, end) = 6 + 28 * row, sorted((place(0), place(value)))
        shapes += [
            _text(left - 8, top + 15, label, "end"),
            _box(left, top, length, "currentColor", opacity=0.08),
            _box(start, top, end - start, colours.get(label, COLOURS[value < 0])),
            _text(left + length + 8, top + 15, texts[label]),
        ]
    words = "; ".join(f"{label}: {text}" for label, text in texts.items())
    width = left + length + 8 + _width(texts.values())
    return Picture(title, words, width, 28 * len(values) + 6, shapes)


def interval_bar(rate: float, low: float, high: float, longest: float = 1) -> Picture:
    """One bar with its whisker and no label, for a cell of a table."""
    place = _scale(0, longest, 1, 139)
    shapes = [_box(1, 0, place(rate) - 1, COLOURS[2], 0.5)]
    if high > low:
        shapes.append(_whisker(place(low), place(high), 10))
    words = f"{in_percent(rate)}, from {in_percent(low)} to {in_percent(high)}"
    return Picture("", words, 140, 20, shapes, stretches=True)


def histogram(
    values: Iterable[float],
    span: Point,
    bins: int,
    ticks: Mapping[float, str],
    marks: Mapping[str, float],
) -> Picture:
    """Columns of how many values fall in each bin of `span`, with an upright at each of `marks`."""
    bin_of, place = _scale(*span, 0, bins), _scale(*span, 16, 264)
    counts = Counter(min(max(int(bin_of(value)), 0), bins - 1) for value in values)
    width, rise = 248 / bins, 90 / max(counts.values(), default=1)
    shapes = [
        _shape(
            "rect",
            x=16 + width * number,
            y=100 - rise * count,
            width=width - 1,
            height=rise * count,
            opacity=0.35,
        )
        for number, count in sorted(counts.items())
    ]
    shapes.append(_line([(16, 100), (264, 100)], opacity=0.6))
    shapes += [_text(place(tick), 116, label, "middle") for tick, label in ticks.items()]
    for number, (label, value) in enumerate(marks.items()):
        level = 134 + 20 * number
        shapes += [
            _curve([(place(value), 100), (place(value), 4)], number),
            _curve([(16, level), (36, level)], number),
            _text(44, level + 5, label),
        ]
    return Picture("", "; ".join(marks), 280, 126 + 20 * len(marks), shapes)


def crowd(shares: Mapping[Any, Number], title: str = "") -> Picture:
    """A hundred cases, shared among at most six labels by their values. Each share is rounded."""
    sizes = _labelled(shares)
    weights = sizes.values()
    if len(weights) > len(COLOURS) or not any(weights) or min(weights) < 0:
        raise DoubtError(f"A crowd needs 1 to {len(COLOURS)} shares, none negative and not all 0.")
    counts = [round(100 * weight / sum(weights)) for weight in weights]
    labels = [f"{count}  {label}" for count, label in zip(counts, sizes, strict=True)]
    groups = [group for group, count in enumerate(counts) for _ in range(count)]
    shapes = [_mark(12 + 20 * (i // 5), 16 + 20 * (i % 5), g) for i, g in enumerate(groups)]
    for group, label in enumerate(labels):
        shapes += [_mark(436, 16 + 20 * group, group), _text(452, 21 + 20 * group, label)]
    height = 12 + 20 * max(5, len(labels))
    return Picture(title, "; ".join(labels), 460 + _width(labels), height, shapes)


def dots(chances: Sequence[float], marked: Mapping[str, float]) -> Picture:
    """Stacks of dots on a line from 0 to 1, over a mark for each of `marked`. See `key`."""
    stacks, place = Counter(chances), _scale(0, 1, 10, 310)
    rise = min(7, 30 / max(stacks.values(), default=1))
    shapes = [_whisker(10, 160, 41), _whisker(160, 310, 41)]
    shapes += [
        _shape("circle", cx=place(chance), cy=35 - rise * level, r=3.2, opacity=0.6)
        for chance, height in stacks.items()
        for level in range(height)
    ]
    shapes += [_mark(place(chance), 52, group) for group, chance in enumerate(marked.values())]
    words = [f"{label}: {in_percent(chance)}" for label, chance in marked.items()]
    if chances:
        words.insert(0, f"From {in_percent(min(chances))} to {in_percent(max(chances))}")
    return Picture("", "; ".join(words), 320, 62, shapes)


def key(group: int, label: str) -> Picture:
    """The mark that `dots` and `crowd` give to their label number `group`."""
    return Picture("", label, 18, 18, [_mark(9, 9, group)])


def curves(
    lines: Mapping[Any, Mapping[Number, Number]],
    title: str = "",
    *,
    x: str = "",
    y: str = "",
    mark: Number | None = None,
    span: Point = (0, 0),
) -> Picture:
    """A line through the `{x: y}` points of each of at most six labels, and an upright at `mark`.

    `x` and `y` name the axes. An axis whose name ends in "%" shows its numbers as percentages.
    The y axis covers at least `span`, which holds it still while a slider moves.
    """
    series = {
        str(label): sorted((_float(a), _float(b)) for a, b in points.items())
        for label, points in lines.items()
    }
    if not 0 < len(series) <= len(COLOURS) or not all(series.values()):
        raise DoubtError(f"Give 1 to {len(COLOURS)} lines, each with at least one point.")
    xs, ys = zip(*(point for points in series.values() for point in points), strict=True)
    x_ticks, y_ticks = _ticks(min(xs), max(xs)), _ticks(min(*span, *ys), max(*span, *ys))
    across, up = _scale(x_ticks[0], x_ticks[-1], 60, 470), _scale(y_ticks[0], y_ticks[-1], 230, 34)
    shapes = [_text(4, 18, y.rstrip(" %")), _text(265, 272, x.rstrip(" %"), "middle")]
    for tick in y_ticks:
        shapes.append(_line([(60, up(tick)), (470, up(tick))], opacity=0.15 if tick else 0.6))
        shapes.append(_text(52, up(tick) + 5, _tick_label(tick, y), "end"))
    shapes += [_text(across(tick), 250, _tick_label(tick, x), "middle") for tick in x_ticks]
    if mark is not None:
        shapes.append(_line([(across(_float(mark)), end) for end in (30, 234)], opacity=0.8))
    for number, (label, points) in enumerate(series.items()):
        level = 44 + 22 * number
        shapes += [
            _curve([(across(a), up(b)) for a, b in points], number),
            _curve([(490, level), (520, level)], number),
            _text(528, level + 5, label),
        ]
    words = "; ".join(
        f"{label}: from {_tick_label(points[0][1], y)} to {_tick_label(points[-1][1], y)}"
        for label, points in series.items()
    )
    return Picture(title, words, 536 + _width(series), 280, shapes)


def _labelled(values: Mapping[Any, Number]) -> dict[str, float]:
    return {str(label): _float(value) for label, value in values.items()}


def _float(value: Number) -> float:
    return float(read_number(value))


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
    return in_percent(number, places=0 if number in (0, 1) else 1)


def _tick_label(number: float, axis: str) -> str:
    return f"{round(100 * number, 1):g}%" if axis.endswith("%") else _label(number, False)


def _width(labels: Iterable[str]) -> float:
    return _LETTER_WIDTH * max(map(len, labels), default=0) + 8


def _shape(tag: str, text: str = "", **attributes: object) -> Shape:
    """An SVG element. Underscores in its attributes' names become hyphens; floats are rounded."""
    written = {
        name.replace("_", "-"): round(value, 2) if isinstance(value, float) else value
        for name, value in attributes.items()
    }
    return Shape(tag, written, text)


def _text(x: float, y: float, text: str, anchor: str = "start") -> Shape:
    return _shape("text", text, x=x, y=y, text_anchor=anchor)


def _box(x: float, y: float, width: float, colour: str, opacity: float = 1) -> Shape:
    return _shape("rect", x=x, y=y, width=width, height=20, rx=3, fill=colour, opacity=opacity)


def _mark(x: float, y: float, group: int) -> Shape:
    return _shape("path", d=f"M{x:.1f} {y}{_MARKS[group]}", fill=COLOURS[group])


def _whisker(start: float, end: float, y: float) -> Shape:
    path = f"M{start:.1f} {y - 4}v8m0-4H{end:.1f}m0-4v8"
    return _shape("path", d=path, stroke="currentColor", fill="none")


def _curve(points: Sequence[Point], number: int) -> Shape:
    return _line(points, COLOURS[number], stroke_width=2.5, stroke_dasharray=_DASHES[number])


def _line(points: Sequence[Point], colour: str = "currentColor", **look: float | str) -> Shape:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return _shape(
        "polyline", "", points=path, fill="none", stroke=colour, stroke_linejoin="round", **look
    )
