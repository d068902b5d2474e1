"""A game's tags, as a mapping."""

from collections.abc import Iterator, MutableMapping
from typing import Protocol


class _Tags(Protocol):
    def items(self) -> list[tuple[str, str]]: ...
    def set(self, name: str, value: str) -> None: ...
    def remove(self, name: str) -> None: ...


class Headers(MutableMapping[str, str]):
    """A game's tags. Names match in any case.

    Variant, SetUp and FEN follow from the game, and cannot be changed. They and Result are never
    deleted, and PGN's other required tags become unknown.
    """

    def __init__(self, tags: _Tags) -> None:
        self._tags = tags

    def __getitem__(self, name: str) -> str:
        for own, value in self._tags.items():
            if own.lower() == str(name).lower():
                return value
        raise KeyError(name)

    def __setitem__(self, name: str, value: str) -> None:
        if name not in self or self[name] != value:
            self._tags.set(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._tags.remove(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._tags.items())

    def __len__(self) -> int:
        return len(self._tags.items())

    def __repr__(self) -> str:
        return f"Headers({dict(self)})"

    def clear(self) -> None:
        for name in self:
            del self[name]
