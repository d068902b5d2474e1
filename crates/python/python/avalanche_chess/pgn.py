"""Game records, in PGN or as people type them."""

import itertools
import os
import weakref
from collections.abc import Iterator
from typing import IO, ClassVar

from ._headers import Headers
from ._native import Game, GameNode, GameReader, RecordWarning

__all__ = ["Game", "GameNode", "Headers", "RecordWarning", "read_game", "read_games"]

_CHUNK = 1 << 16
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    variant: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Game]:
    """The games of a path, or all the rest of an open file, one at a time.

    A bad game raises ValueError, or with skip_bad gives a RecordWarning. variant is that of games whose
    tags do not say. The encoding of bytes is guessed unless it is given.
    """
    if isinstance(source, str | os.PathLike):
        os.stat(source)
        return GameReader(_chunks_at(source), os.fspath(source), variant, encoding, skip_bad, 0)
    if not hasattr(source, "read"):
        raise TypeError(f"give a path or an open file, and not a {type(source).__name__}")
    kept, is_text = _Bookmark.of(source), isinstance(source.read(0), str)
    rest = GameReader(
        _chunks(source), kept.name, variant, "utf-8" if is_text else encoding, skip_bad, kept.lines
    )
    return itertools.chain(kept.games, rest)


def read_game(handle: IO[str]) -> Game | None:
    """The next game of an open text file, or None after the last. A bad game raises ValueError.

    In PGN with tags, results and blank lines, it leaves the file where the next game begins.
    """
    if not hasattr(handle, "read") or not isinstance(handle.read(0), str):
        raise TypeError("give an open text file: read_games() takes a path or bytes, and Game() takes text")
    kept = _Bookmark.of(handle)
    try:
        if game := next(kept.games, None):
            return game
        kept.games = GameReader(kept.take(weakref.proxy(handle)), kept.name, None, "utf-8", False, kept.lines)
        return next(kept.games, None)
    finally:
        kept.place = _place(handle)


class _Bookmark:
    """Where read_game() stopped in a file. In loosely typed text it has read past games that it owes."""

    _all: ClassVar["weakref.WeakKeyDictionary[object, _Bookmark]"] = weakref.WeakKeyDictionary()

    def __init__(self, handle: IO[str] | IO[bytes]) -> None:
        self.place = _place(handle)
        self.name = f"{getattr(handle, 'name', 'the text')}{f' after {self.place}' if self.place else ''}"
        self.games: Iterator[Game] = iter(())
        self.lines = 0

    @classmethod
    def of(cls, handle: IO[str] | IO[bytes]) -> "_Bookmark":
        if handle not in cls._all or cls._all[handle].place != _place(handle):
            cls._all[handle] = cls(handle)
        return cls._all[handle]

    def take(self, handle: IO[str]) -> Iterator[bytes]:
        """The text up to the first blank line after a tag and a result."""
        has_tag = has_ended = in_comment = False
        while line := handle.readline(_CHUNK):
            self.lines += line.endswith("\n")
            yield line.encode()
            text = line.strip().lstrip("\ufeff")
            if not text and has_ended:
                return
            has_tag |= text.startswith("[")
            if "{" in text or "}" in text:
                in_comment = text.rfind("{") > text.rfind("}")
            has_ended = has_tag and not in_comment and text.endswith(_RESULTS)


def _place(handle: IO[str] | IO[bytes]) -> int | None:
    try:
        return handle.tell()
    except OSError:
        return None


def _chunks(handle: IO[str] | IO[bytes]) -> Iterator[bytes]:
    while chunk := handle.read(_CHUNK):
        yield chunk.encode() if isinstance(chunk, str) else chunk


def _chunks_at(path: str | os.PathLike[str]) -> Iterator[bytes]:
    with open(path, "rb") as handle:
        yield from _chunks(handle)
