"""One game in which the next player forecasts every play. Pure Python, for the workers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, SupportsFloat, TypeAlias

from doubt_widget.bots import Bot, name_of
from doubt_widget.bots.game_loop import play_out
from doubt_widget.engine import DoubtError, Event, Game, Played, Rules, View, is_truthful
from doubt_widget.engine.errors import brief, traceback_of
from doubt_widget.lab.seating import Fixture
from doubt_widget.probability import Odds, odds

Forecaster: TypeAlias = Callable[[View], SupportsFloat] | str
Forecasters: TypeAlias = Forecaster | Iterable[Forecaster] | Mapping[str, Forecaster]

BASE_RATE = "base rate"
FROM_ODDS: Mapping[str, Callable[[Odds], SupportsFloat]] = {
    "textbook": lambda found: 1 - found.could_hold,
    "counting": lambda found: 1 - found.could_hold_counted,
    "bayes": lambda found: found.bayes.bluff,
    "bluff": lambda found: found.bluff,
}
BUILT_IN = (BASE_RATE, *FROM_ODDS)
FACTS = ("game", "deal", "play", "seat", "bot", "count", "lie")


def named_forecasters(given: Forecasters | None) -> dict[str, Forecaster]:
    if given is None:
        given = BUILT_IN
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = [(_name_of(forecaster), forecaster) for forecaster in listed]
    if not pairs:
        raise DoubtError(f"Give at least one forecaster: a function, or one of {_KNOWN}.")
    named: dict[str, Forecaster] = {}
    for stem, forecaster in pairs:
        if not isinstance(stem, str) or not stem.strip():
            raise DoubtError(f"A forecaster's name must be text, not {brief(stem)}.")
        name, number = stem, 1
        while name in named or name in FACTS:
            number += 1
            name = f"{stem} {number}"
        named[name] = _checked(forecaster)
    return named


_KNOWN = ", ".join(f'"{name}"' for name in BUILT_IN)


def _name_of(forecaster: Any) -> str:
    return _keyword(forecaster) if isinstance(forecaster, str) else name_of(forecaster).strip("<>")


def _keyword(name: str) -> str:
    return name.strip().lower().replace("_", " ")


def _checked(forecaster: Forecaster) -> Forecaster:
    if isinstance(forecaster, str) and _keyword(forecaster) in BUILT_IN:
        return _keyword(forecaster)
    if callable(forecaster):
        return forecaster
    raise DoubtError(
        f"{brief(forecaster)} is not a forecaster. Pass a function that takes a View and returns "
        f"the chance of a lie, or one of {_KNOWN}."
    )


@dataclass(frozen=True)
class ForecastJob:
    bots: Sequence[Bot | str]
    names: tuple[str, ...]
    rules: Rules
    max_plays: int
    forecasters: Mapping[str, Forecaster]

    def __call__(self, fixture: Fixture) -> list[tuple[Any, ...]]:
        """A row for each play: its `FACTS`, then each forecast. The base rate's is NaN."""
        game = Game(self.rules, len(fixture.entries), fixture.seed)
        names = fixture.seated(self.names)
        rows: list[tuple[Any, ...]] = []

        def note(view: View, events: Sequence[Event]) -> None:
            for play in events:
                if type(play) is Played:
                    lie = not is_truthful(play.cards or (), play.rank, play.count)
                    facts = (fixture.number, fixture.deal, len(rows), play.seat, names[play.seat])
                    chances = self._forecast(game.view(view.next_seat(play.seat)))
                    rows.append((*facts, play.count, lie, *chances))

        seated = fixture.seated(self.bots)
        play_out(
            game, seated, seed=fixture.bot_seed, max_plays=self.max_plays, names=names, on_move=note
        )
        return rows

    def _forecast(self, view: View) -> list[float]:
        built_in = cache(lambda: odds(view))
        chances = []
        for name, forecaster in self.forecasters.items():
            if not isinstance(forecaster, str):
                chances.append(_ask(name, forecaster, view))
            elif forecaster == BASE_RATE:
                chances.append(float("nan"))
            else:
                chances.append(float(FROM_ODDS[forecaster](built_in())))
        return chances


def _ask(name: str, forecaster: Callable[[View], SupportsFloat], view: View) -> float:
    try:
        chance = forecaster(view)
    except Exception as error:
        traceback = traceback_of(error)
        raise DoubtError(f"Forecaster {name!r} failed on {view!r}.\n\n{traceback}") from None
    is_number = hasattr(chance, "__float__") and not hasattr(chance, "__len__")
    if is_number and -1e-9 <= float(chance) <= 1 + 1e-9:  # A sum of floats may overshoot.
        return min(1.0, max(0.0, float(chance)))
    raise DoubtError(
        f"Forecaster {name!r} returned {brief(chance)} for {view!r}. "
        "It must return the chance of a lie, a number from 0 to 1."
    )
