"""The bluffing card game I Doubt It: a table to play at, its odds, and a lab for bots."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from doubt_widget.engine import (
    HOUSE_RULES,
    RANKS,
    Accept,
    BotError,
    Card,
    Claim,
    Doubt,
    DoubtError,
    Game,
    IllegalAction,
    Pass,
    Play,
    Rank,
    RecordError,
    Rules,
    RulesError,
    View,
)

if TYPE_CHECKING:
    from doubt_widget import bots, classroom, probability
    from doubt_widget.lab import plots
    from doubt_widget.lab.calibration import calibration
    from doubt_widget.lab.history import history
    from doubt_widget.lab.review import review
    from doubt_widget.lab.simulation import simulate
    from doubt_widget.lab.tournament import tournament
    from doubt_widget.probability import (
        Assumption,
        chance_to_hold,
        count_cards,
        odds,
        risk,
        track_record,
    )
    from doubt_widget.table import Table

__version__ = "0.1.0"

__all__ = [
    "HOUSE_RULES",
    "RANKS",
    "Accept",
    "Assumption",
    "BotError",
    "Card",
    "Claim",
    "Doubt",
    "DoubtError",
    "Game",
    "IllegalAction",
    "Pass",
    "Play",
    "Rank",
    "RecordError",
    "Rules",
    "RulesError",
    "Table",
    "View",
    "bots",
    "calibration",
    "chance_to_hold",
    "classroom",
    "count_cards",
    "history",
    "odds",
    "plots",
    "probability",
    "review",
    "risk",
    "simulate",
    "tournament",
    "track_record",
]

# Imported on first use, so that a worker process needs no widgets and the table no pandas.
_MODULES = {
    "bots": "bots",
    "classroom": "classroom",
    "plots": "lab.plots",
    "probability": "probability",
}
_DEFINED_IN = {
    "Assumption": "probability",
    "Table": "table",
    "calibration": "lab.calibration",
    "chance_to_hold": "probability",
    "count_cards": "probability",
    "history": "lab.history",
    "odds": "probability",
    "review": "lab.review",
    "risk": "probability",
    "simulate": "lab.simulation",
    "tournament": "lab.tournament",
    "track_record": "probability",
}


def __getattr__(name: str) -> object:
    value: object
    if name in _MODULES:
        value = _import_module(f"{__name__}.{_MODULES[name]}")
    elif name in _DEFINED_IN:
        value = getattr(_import_module(f"{__name__}.{_DEFINED_IN[name]}"), name)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
