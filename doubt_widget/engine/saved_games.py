"""The JSON of a saved game: the rules, the deal itself and the actions, in any version."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from doubt_widget.engine.actions import Accept, Action, Claim, Doubt, Pass, Play
from doubt_widget.engine.cards import cards_text, parse_cards, sort_cards
from doubt_widget.engine.events import Dealt
from doubt_widget.engine.files import as_text, read_at_most
from doubt_widget.engine.opening import Opening, arranged, checked_seed
from doubt_widget.engine.rules import Rules
from doubt_widget.errors import DoubtError, RecordError, brief, raising, whole_number

T = TypeVar("T")

FORMAT = "doubt-widget"
MAX_BYTES = 10_000_000

Record: TypeAlias = dict[str, Any]


class LaterVersionError(RecordError):
    """A saved game that only a later release can read. Nothing is known to be wrong with it."""


def _to_version_2(saved: Record) -> Record:
    """A record of version 1 as version 2, which adds seats, short packs, discards and places."""
    added = {
        "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K",
        "deck_suits": "CDHS",
        "removed": 0,
        "discard_sets": False,
        "ending": "first_out",
    }
    return saved | {"rules": added | _field(saved, "rules", dict), "table": None}


def _to_version_3(saved: Record) -> Record:
    """A record of version 2 as version 3. What that adds is all optional, so nothing changes."""
    return saved


# Each takes a record one version on, from version 1. A new option of the rules needs one here
# that gives it the value under which the older games were played.
_MIGRATIONS = (_to_version_2, _to_version_3)
VERSION = len(_MIGRATIONS) + 1

_WORDS: dict[str, Action] = {"doubt": Doubt(), "accept": Accept(), "pass": Pass()}
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


def encode(opening: Opening, actions: Sequence[Action], table: Mapping[str, object] | None) -> str:
    """A saved game's JSON. A game that began from a guess, or one over 10 MB, raises."""
    if opening.is_guess:
        raise RecordError(
            "A game from Game.from_view cannot be saved, as its deal is unknown. "
            "Pickle it, or set the position up with Game.from_hands."
        )
    start = opening.position
    # Loading discards the deal's sets again.
    dealt = [event.cards or () for event in opening.events if isinstance(event, Dealt)]
    hands = dealt if start.discarded else start.hands
    head = {
        "format": FORMAT,
        "version": VERSION,
        "rules": start.rules.options(),
        "names": opening.names,
        "seed": None if opening.seed is None else str(opening.seed),
        "deal": {
            "dealer": start.dealer,
            "hands": [cards_text(hand) for hand in hands],
            "pile": cards_text(start.pile),
            "aside": cards_text(start.aside),
            "claim": start.claim._asdict() if start.claim else None,
            "turn": start.actor if start.phase == "play" else None,
        },
    }
    # One action to a line reads better than either extreme of json.dumps.
    lines = ",".join(map(_line_for, actions))
    top = json.dumps(head, indent=2, ensure_ascii=False).removesuffix("\n}")
    # A room writes this at every move, and an indent would rule out the encoder in C.
    section = json.dumps(table, ensure_ascii=False)
    text = f'{top},\n  "table": {section},\n  "actions": [{lines}\n  ]\n}}\n'
    if len(text.encode()) > MAX_BYTES:
        raise RecordError("This game is too long to save: a saved game is at most 10 MB.")
    return text


@lru_cache(maxsize=4096, typed=True)
def _line_for(action: Action) -> str:
    return f"\n    {json.dumps(_encode_action(action))}"


def _encode_action(action: Action) -> object:
    if isinstance(action, Doubt) and action.seat is not None:
        return {"doubt": action.seat}
    if not isinstance(action, Play):
        return next(word for word, known in _WORDS.items() if isinstance(action, type(known)))
    count = {} if action.count == len(action.cards) else {"count": action.count}
    return {"play": cards_text(action.cards), "rank": action.rank, **count}


def read(path: str | os.PathLike[str]) -> Record:
    return parse(read_at_most(path, MAX_BYTES + 1))


def parse(text: str | bytes) -> Record:
    """A saved game of any version, brought up to the present one."""
    saved = _parse(text)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RecordError(f'This is not a saved game: it lacks "format": "{FORMAT}".')
    version = whole_number(saved.get("version"), "A saved game's version", 1, None, RecordError)
    if version > VERSION:
        raise LaterVersionError(
            f"This game was saved in format version {brief(version)}, and this doubt-widget reads "
            f"up to version {VERSION}. Upgrade doubt-widget to open it."
        )
    with raising(RecordError, "The saved game is damaged: "):
        for migrate in _MIGRATIONS[version - 1 :]:
            saved = migrate(saved)
    return dict(saved)


def decode(saved: Record) -> tuple[Opening, Iterator[Action]]:
    """The opening and the actions. They are read lazily, so a bad one is refused early."""
    with raising(RecordError, "The saved game is damaged: "):
        return _decode_opening(saved), _decode_actions(_field(saved, "actions", list))


def _parse(text: str | bytes) -> Any:
    """The JSON value of a saved game's text. If it has none, a RecordError says why."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"Give the text of a saved game, not {brief(text)}.")
    if len(text) > MAX_BYTES:
        raise RecordError("This is over 10 MB, the limit for a saved game.")
    content = (text if isinstance(text, str) else as_text(bytes(text))).lstrip("\ufeff").strip()
    if not content:
        raise RecordError("This is not a saved game: it is empty.")
    try:
        return json.loads(content)
    except RecursionError:
        raise RecordError("This is not a saved game: it is nested too deeply.") from None
    except json.JSONDecodeError as error:
        if not content.startswith("{"):
            raise RecordError("This is not a saved game: it is not JSON.") from None
        raise RecordError(
            f"The saved game is cut short or damaged: its JSON breaks at line {error.lineno}."
        ) from None
    except ValueError:
        raise RecordError("This is not a saved game: it holds a huge number.") from None


def _decode_opening(saved: dict[str, Any]) -> Opening:
    options, deal = _field(saved, "rules", dict), _field(saved, "deal", dict)
    if missing := Rules().options().keys() - options.keys():
        raise DoubtError(f"its rules lack {', '.join(sorted(missing))}.")
    if unknown := options.keys() - Rules().options().keys():
        raise DoubtError(f"its rules have the unknown option {brief(min(unknown))}.")
    claim = None
    if deal.get("claim") is not None:
        said = _field(deal, "claim", dict)
        claim = Claim(said.get("seat"), said.get("rank"), said.get("count"))  # type: ignore[arg-type]
    opening = arranged(
        Rules(**options),
        _field(deal, "hands", list),
        _field(deal, "pile", str),
        claim,
        deal.get("turn"),
        deal.get("dealer"),
        saved.get("names"),
    )
    if sort_cards(parse_cards(_field(deal, "aside", str))) != opening.position.aside:
        raise DoubtError("its hands, pile and cards set aside do not make up the pack.")
    return opening._replace(seed=_decode_seed(saved.get("seed")))


def _decode_seed(seed: object) -> int | None:
    # Seeds are written as text, since other readers of JSON round large numbers.
    if isinstance(seed, str) and len(seed) < 100 and seed.removeprefix("-").isdecimal():
        seed = int(seed)
    return None if seed is None else checked_seed(seed)


def _decode_actions(entries: list[Any]) -> Iterator[Action]:
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, str) and entry.strip().lower() in _WORDS:
            yield _WORDS[entry.strip().lower()]
            continue
        with raising(RecordError, f"Action {number} of the saved game is damaged: "):
            if not isinstance(entry, dict):
                raise DoubtError(f"{brief(entry)} is not a play, doubt, accept or pass.")
            action: Action
            if "doubt" in entry:
                action = Doubt(whole_number(entry["doubt"], "A doubt's seat", 0))
            else:
                action = Play(_field(entry, "play", str), entry.get("rank"), entry.get("count"))
        yield action


def _field(parent: dict[str, Any], key: str, kind: type[T]) -> T:
    """The value under a key. It raises if that is missing or not of this kind."""
    if key not in parent:
        raise DoubtError(f'"{key}" is missing.')
    value = parent[key]
    if not isinstance(value, kind):
        raise DoubtError(f'"{key}" must be {_KINDS[kind]}, not {brief(value)}.')
    return value
