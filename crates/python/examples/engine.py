"""A UCI engine to start from. It takes the largest piece that it can without losing at once.

avalanche-chess match "python3 engine.py" --second-option "Skill Level=1" --games 20
"""

import random
import sys

from avalanche_chess import Board, Turn


def choose(board: Board) -> Turn:
    turns = board.safe_turns() or board.legal_turns()
    random.shuffle(turns)
    return max(turns, key=lambda turn: board.is_capture(turn) and (board.piece_type_at(turn.to_square) or 1))


def main() -> None:
    board = Board()
    for line in sys.stdin:
        command, _, turns = line.partition(" moves ")
        match command.split():
            case ["uci"]:
                print("id name Greedy\noption name UCI_Variant type string default standard\nuciok")
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "UCI_Variant", "value", variant]:
                board = Board(variant=variant)
            case ["position", _, *fen]:
                board = Board(" ".join(fen) or None, board.variant)
                board.play_line(turns)
            case ["go", *_]:
                print("bestmove", "0000" if board.is_game_over() else choose(board))
            case ["quit"]:
                return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
