"""Avalanche chess: after your own move, you must push one enemy pawn a square toward you.

>>> board = Board()
>>> board.play("e4/f6")
<Turn e2e4,f7f6>
>>> Engine().analyse(board, nodes=10_000).best in board.legal_turns()
True
"""

from . import _native
from . import pgn as pgn
from ._constants import *  # noqa: F403
from ._native import Analysis as Analysis
from ._native import Board as Board
from ._native import Choice as Choice
from ._native import Decisive as Decisive
from ._native import Engine as Engine
from ._native import Judgement as Judgement
from ._native import Line as Line
from ._native import MissingTableError as MissingTableError
from ._native import Move as Move
from ._native import Outcome as Outcome
from ._native import Piece as Piece
from ._native import Probe as Probe
from ._native import Problem as Problem
from ._native import Proof as Proof
from ._native import Push as Push
from ._native import Review as Review
from ._native import Score as Score
from ._native import Solution as Solution
from ._native import Tables as Tables
from ._native import Turn as Turn
from ._native import prove as prove
from ._native import read_problems as read_problems

__version__: str = _native.VERSION
