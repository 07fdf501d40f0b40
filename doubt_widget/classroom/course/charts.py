"""The chart kit for a student's cell: any label, a number in any form, and a clear refusal."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from doubt_widget.classroom.course.typed_numbers import read_number
from doubt_widget.display import charts
from doubt_widget.display.charts import COLOURS, Picture
from doubt_widget.engine import DoubtError

Number: TypeAlias = Fraction | float


def bars(values: Mapping[object, Number], title: str = "", *, percent: bool = True) -> Picture:
    """A bar for each label. They are chances, on a scale up to 100%, unless `percent` is off."""
    return charts.bars(_labelled(values), title, percent=percent)


def crowd(shares: Mapping[object, Number], title: str = "") -> Picture:
    """A hundred cases, shared among the labels by their values. Each share is rounded."""
    weights = _labelled(shares)
    if len(weights) > len(COLOURS) or not any(weights.values()) or min(weights.values()) < 0:
        raise DoubtError(f"A crowd needs 1 to {len(COLOURS)} shares, none negative and not all 0.")
    return charts.crowd(weights, title)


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
    series = {
        str(label): {_float(across): _float(up) for across, up in points.items()}
        for label, points in lines.items()
    }
    if not 0 < len(series) <= len(COLOURS) or not all(series.values()):
        raise DoubtError(f"Give 1 to {len(COLOURS)} lines, each with at least one point.")
    upright = None if mark is None else _float(mark)
    return charts.curves(series, title, x=x, y=y, mark=upright, span=span)


def _labelled(values: Mapping[object, Number]) -> dict[str, float]:
    return {str(label): _float(value) for label, value in values.items()}


def _float(value: Number) -> float:
    return float(read_number(value))
