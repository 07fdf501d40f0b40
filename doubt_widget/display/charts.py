"""The one chart kit. It draws SVG, so it needs no plotting library and follows the theme."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from doubt_widget.display.html import render
from doubt_widget.text import percent as in_percent

Point: TypeAlias = tuple[float, float]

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

    def __repr__(self) -> str:
        return f"{self.title}\n{self.words}".strip()

    def _repr_html_(self) -> str:
        return render("charts/picture.html", picture=self, is_inline=False)

    def __html__(self) -> str:
        return render("charts/picture.html", picture=self, is_inline=not self.title)


def bars(
    values: Mapping[str, float],
    title: str = "",
    *,
    percent: bool = True,
    intervals: Mapping[str, Point] | None = None,
    texts: Mapping[str, str] | None = None,
    colours: Mapping[str, str] | None = None,
) -> Picture:
    """A bar for each label. They are chances, on a scale up to 100%, unless `percent` is off.

    The other mappings give some labels a whisker, their own text beside the bar, or a colour.
    """
    intervals, colours = intervals or {}, colours or {}
    ends = [*values.values(), *(end for interval in intervals.values() for end in interval)]
    left, length = _width(values) + 12, 360
    place = _scale(min([0, *ends]), max([float(percent), *ends]), left, left + length)
    texts = {label: _label(value, percent) for label, value in values.items()} | dict(texts or {})
    shapes = []
    for row, (label, value) in enumerate(values.items()):
        top, (start, end) = 6 + 28 * row, sorted((place(0), place(value)))
        shapes += [
            _text(left - 8, top + 15, label, "end"),
            _box(left, top, length, "currentColor", opacity=0.08),
            _box(start, top, end - start, colours.get(label, COLOURS[value < 0])),
            _text(left + length + 8, top + 15, texts[label]),
        ]
        if label in intervals:
            low, high = intervals[label]
            shapes.append(_whisker(place(low), place(high), top + 10))
    words = "; ".join(f"{label}: {text}" for label, text in texts.items())
    width = left + length + 8 + _width(texts.values())
    return Picture(title, words, width, 28 * len(values) + 6, shapes)


def interval_bar(rate: float, low: float, high: float, longest: float = 1) -> Picture:
    """One bar with its whisker and no label, for a cell of a table."""
    place = _scale(0, longest, 1, 139)
    shapes = [_box(1, 0, place(rate) - 1, COLOURS[2], 0.5), _whisker(place(low), place(high), 10)]
    words = f"{in_percent(rate)}, from {in_percent(low)} to {in_percent(high)}"
    return Picture("", words, 140, 20, shapes)


def crowd(shares: Mapping[str, float], title: str = "") -> Picture:
    """A hundred cases, shared among at most six labels by their values. Each share is rounded."""
    counts = [round(100 * share / sum(shares.values())) for share in shares.values()]
    labels = [f"{count}  {label}" for count, label in zip(counts, shares, strict=True)]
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
    lines: Mapping[str, Mapping[float, float]],
    title: str = "",
    *,
    x: str = "",
    y: str = "",
    mark: float | None = None,
    span: Point = (0, 0),
) -> Picture:
    """A line through the `{x: y}` points of each of at most six labels, and an upright at `mark`.

    `x` and `y` name the axes. An axis whose name ends in "%" shows its numbers as percentages.
    The y axis covers at least `span`, which holds it still while a slider moves.
    """
    series = {label: sorted(points.items()) for label, points in lines.items()}
    xs, ys = zip(*(point for points in series.values() for point in points), strict=True)
    x_ticks, y_ticks = _ticks(min(xs), max(xs)), _ticks(min(*span, *ys), max(*span, *ys))
    across, up = _scale(x_ticks[0], x_ticks[-1], 60, 470), _scale(y_ticks[0], y_ticks[-1], 230, 34)
    shapes = [_text(4, 18, y.rstrip(" %")), _text(265, 272, x.rstrip(" %"), "middle")]
    for tick in y_ticks:
        shapes.append(_line([(60, up(tick)), (470, up(tick))], opacity=0.15 if tick else 0.6))
        shapes.append(_text(52, up(tick) + 5, _tick_label(tick, y), "end"))
    shapes += [_text(across(tick), 250, _tick_label(tick, x), "middle") for tick in x_ticks]
    if mark is not None:
        shapes.append(_line([(across(mark), 30), (across(mark), 234)], opacity=0.8))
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
