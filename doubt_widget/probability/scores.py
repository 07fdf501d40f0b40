"""Scores of forecasts of a bluff against what the claims turned out to be."""

from collections.abc import Iterable
from math import fsum
from statistics import fmean
from typing import NamedTuple, SupportsFloat

from doubt_widget.errors import DoubtError

BINS = 10


class Bin(NamedTuple):
    """A range of forecasts, with their number, their mean, and the share that came true."""

    low: float
    high: float
    forecast: float
    happened: float
    size: int


def brier_score(forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]) -> float:
    """The mean squared gap between forecast and outcome: 0 is perfect, 0.25 is always saying ½."""
    return fmean((chance - outcome) ** 2 for chance, outcome in _paired(forecasts, outcomes))


def calibration_bins(
    forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat], bins: int = BINS
) -> list[Bin]:
    """The forecasts sorted into `bins` equal parts of the scale. Empty parts are left out."""
    parts: dict[int, list[tuple[float, float]]] = {}
    for chance, outcome in _paired(forecasts, outcomes):
        parts.setdefault(bin_of(chance, bins), []).append((chance, outcome))
    return [
        Bin(number / bins, (number + 1) / bins, *_means(pairs), len(pairs))
        for number, pairs in sorted(parts.items())
    ]


def calibration_error(
    forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]
) -> float:
    """The gap between mean forecast and outcome in ten equal bins, weighted by their sizes."""
    bins = calibration_bins(forecasts, outcomes)
    gaps = fsum(abs(part.forecast - part.happened) * part.size for part in bins)
    return gaps / sum(part.size for part in bins)


def bin_of(chance: float, bins: int = BINS) -> int:
    """The number of the bin that holds `chance`. The last bin includes 1."""
    return min(int(chance * bins), bins - 1)


def _means(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return fmean(chance for chance, _ in pairs), fmean(outcome for _, outcome in pairs)


def _paired(
    forecasts: Iterable[SupportsFloat], outcomes: Iterable[SupportsFloat]
) -> list[tuple[float, float]]:
    """Each forecast with its outcome, as floats. Lists that do not fit raise a DoubtError."""
    try:
        chances, truths = list(map(float, forecasts)), list(map(float, outcomes))
    except (TypeError, ValueError) as error:
        raise DoubtError(f"Pass a list of forecasts and a list of outcomes: {error}.") from None
    if len(chances) != len(truths) or not chances:
        raise DoubtError(
            f"There are {len(chances)} forecasts and {len(truths)} outcomes. "
            "Pass one outcome for each forecast, and at least one."
        )
    if not all(0 <= chance <= 1 for chance in chances) or not {*truths} <= {0, 1}:
        raise DoubtError("Forecasts must be from 0 to 1, and outcomes True (a lie) or False.")
    return list(zip(chances, truths, strict=True))
