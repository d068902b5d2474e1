"""Game records, in PGN or as people type them."""

import os
import weakref
from collections.abc import Iterator
from typing import IO

from ._native import Game, GameNode, GameReader, Headers, RecordWarning

__all__ = ["Game", "GameNode", "Headers", "RecordWarning", "read_game", "read_games"]

_CHUNK = 1 << 16

# A reader takes more than one game's text, so each file keeps its reader, and the place where that stopped.
_readers: weakref.WeakKeyDictionary[IO[str] | IO[bytes], tuple[Iterator[Game], int | None]]
_readers = weakref.WeakKeyDictionary()


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    variant: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time.

    A bad game raises ValueError, or with skip_bad gives a RecordWarning. variant is that of games whose
    tags do not say. The encoding of bytes is guessed unless it is given.
    """
    if isinstance(source, str | os.PathLike):
        return GameReader(_chunks_at(source), os.fspath(source), variant, encoding, skip_bad)
    is_text = isinstance(source.read(0), str)
    name = str(getattr(source, "name", "the text"))
    return GameReader(_chunks(source), name, variant, "utf-8" if is_text else encoding, skip_bad)


def read_game(handle: IO[str] | IO[bytes]) -> Game | None:
    """The next game of an open file, or None after the last. A bad game raises ValueError.

    It reads ahead, so handle.tell() is not where the next game begins.
    """
    if not hasattr(handle, "read"):
        raise TypeError("give an open file: read_games() takes a path, and Game() takes text")
    games, place = _readers.get(handle, (None, None))
    if games is None or place != _place(handle):
        games = read_games(weakref.proxy(handle))
    try:
        return next(games, None)
    finally:
        _readers[handle] = games, _place(handle)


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
