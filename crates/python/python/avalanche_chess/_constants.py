"""Colours, piece types and squares. They have python-chess's values, so either package's will do."""

import typing as _typing

Color: _typing.TypeAlias = bool
PieceType: _typing.TypeAlias = int
Square: _typing.TypeAlias = int

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

WHITE = True
BLACK = False
COLORS = (WHITE, BLACK)

PIECE_TYPES = range(1, 7)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES

SQUARES = range(64)
SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


def parse_square(name: str) -> int:
    """The number of a square such as e4."""
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is not a square")
    return SQUARE_NAMES.index(name)


def square_name(square: int) -> str:
    """A name such as e4."""
    return SQUARE_NAMES[square]


def square(file: int, rank: int) -> int:
    """The square of a file and a rank, each from 0 to 7."""
    return 8 * rank + file


def square_file(square: int) -> int:
    """From 0 for the a-file."""
    return square % 8


def square_rank(square: int) -> int:
    """From 0 for White's first rank."""
    return square // 8


def square_mirror(square: int) -> int:
    """The square as the other side sees it."""
    return square ^ 56


def square_distance(one: int, other: int) -> int:
    """In steps of a king."""
    return max(abs(part(one) - part(other)) for part in (square_file, square_rank))
