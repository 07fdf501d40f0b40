"""Typed reading of a message from the browser, which may hold anything."""

from __future__ import annotations

from typing import TypeVar

from doubt_widget.engine import DoubtError

T = TypeVar("T")


class Malformed(DoubtError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The table could not read a message from the browser: {what}.")


class Fields:
    def __init__(self, message: object) -> None:
        if not isinstance(message, dict):
            raise Malformed("it is not an object")
        self._message: dict[object, object] = message

    def has(self, name: str) -> bool:
        return self._message.get(name) is not None

    def get(self, name: str, kind: type[T]) -> T:
        if name not in self._message:
            raise Malformed(f"it has no {name}")
        return _checked(self._message[name], name, kind)

    def text(self, name: str) -> str:
        return self.get(name, str)

    def number(self, name: str) -> int:
        return self.get(name, int)

    def items(self, name: str, kind: type[T]) -> list[T]:
        return [_checked(item, name, kind) for item in self.get(name, list)]


def _checked(value: object, name: str, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise Malformed(f"its {name} is of the wrong kind")
    return value
