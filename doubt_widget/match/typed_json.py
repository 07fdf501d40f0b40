"""Checks JSON from outside, such as a browser's message, against a TypedDict."""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from doubt_widget.engine import DoubtError

T = TypeVar("T")


def checked(value: object, kind: type[T], what: str) -> T:
    """`value`, if it is of that kind. Fields that the kind does not name are ignored."""
    if fault := _fault(value, kind, "it"):
        raise DoubtError(f"{what}: {fault}.")
    return cast(T, value)


def intent_types(union: object) -> dict[str, type]:
    """Each `type` of a union of intents, with its TypedDict."""
    return {name: kind for kind in get_args(union) for name in get_args(_fields(kind)["type"])}


@cache
def _fields(kind: type) -> Mapping[str, Any]:
    return get_type_hints(kind)


def _fault(value: Any, kind: Any, name: str) -> str | None:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        faults = [_fault(value, part, name) for part in parts]
        return faults[0] if all(faults) else None
    if origin is list and type(value) is list:
        return next(filter(None, (_fault(item, parts[0], name) for item in value)), None)
    if hasattr(kind, "__required_keys__") and type(value) is dict:
        if missing := kind.__required_keys__ - value.keys():
            return f"{name} has no {min(missing)}"
        given = [(key, part) for key, part in _fields(kind).items() if key in value]
        return next(filter(None, (_fault(value[k], part, f'"{k}"') for k, part in given)), None)
    is_right = value in parts if origin is Literal else type(value) in _json_types(kind)
    return None if is_right else f"{name} is of the wrong kind"


def _json_types(kind: type) -> tuple[type, ...]:
    return (int, float) if kind is float else (kind,)
