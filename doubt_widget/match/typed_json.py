"""Reads JSON from outside, such as a browser's message, as a TypedDict or a NamedTuple."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from doubt_widget.errors import DoubtError, raising

T = TypeVar("T")

_fields = cache(get_type_hints)


def checked(value: object, kind: type[T], what: str) -> T:
    """`value` as that kind. Fields that the kind does not name are left out."""
    with raising(DoubtError, f"{what}: "):
        return cast(T, _read(value, kind, "it"))


def checked_intent(message: object, union: object, what: str) -> Any:
    """`message` as the member of the union that its `type` names."""
    kinds, name = intent_types(union), isinstance(message, dict) and message.get("type")
    if not isinstance(name, str) or name not in kinds:
        raise DoubtError(f"{what}: its type is unknown.")
    return checked(message, kinds[name], what)


@cache
def intent_types(union: object) -> Mapping[str, type]:
    """Each `type` of a union of intents, with its TypedDict."""
    return {name: kind for kind in get_args(union) for name in get_args(_fields(kind)["type"])}


def _read(value: Any, kind: Any, name: str) -> Any:
    """A JSON value as the type `kind`, without unknown keys. `name` is for the error message."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(DoubtError):
                return _read(value, part, name)
    elif origin is list and type(value) is list:
        return [_read(item, parts[0], name) for item in value]
    elif origin is dict and type(value) is dict:
        return {key: _read(item, parts[1], name) for key, item in value.items()}
    elif type(value) is dict and (fields := not origin and _fields(kind)):
        if missing := getattr(kind, "__required_keys__", fields.keys()) - value.keys():
            raise DoubtError(f"{name} has no {min(missing)}.")
        return kind(**{k: _read(value[k], fields[k], f'"{k}"') for k in fields if k in value})
    elif origin is Literal:
        if value in parts:
            return value
    elif kind in (object, type(value)) or (type(value) is int and kind is float):
        return value
    raise DoubtError(f"{name} is of the wrong kind.")
