"""Opponents to measure against. Nothing in the package is fitted to them or trained on them."""

from collections.abc import Callable

from benchmarks.sparring.auditor import Auditor
from benchmarks.sparring.champion import Champion
from benchmarks.sparring.coin import Coin
from benchmarks.sparring.dumper import Dumper
from benchmarks.sparring.gambler import Gambler
from benchmarks.sparring.learner import Learner
from benchmarks.sparring.mimic import Mimic
from benchmarks.sparring.novice import Novice
from benchmarks.sparring.planner import Planner
from benchmarks.sparring.profiler import Profiler
from benchmarks.sparring.trapper import Trapper
from doubt_widget.bots import Bot

__all__ = ["CARELESS", "PUBLISHED", "SPARRING"]

PUBLISHED = ("coin", "profiler", "champion")
CARELESS = ("dumper", "mimic", "gambler", "novice")

SPARRING: dict[str, Callable[[], Bot]] = {
    "coin": Coin,
    "profiler": Profiler,
    "champion": Champion,
    "planner": Planner,
    "auditor": Auditor,
    "trapper": Trapper,
    "learner": Learner,
    "dumper": Dumper,
    "mimic": Mimic,
    "gambler": Gambler,
    "novice": Novice,
}
