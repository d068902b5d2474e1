"""How fast Python lists, plays and takes back turns, beside python-chess with the moves of chess."""

import time

import chess

import avalanche_chess


def walk(board: avalanche_chess.Board | chess.Board, depth: int) -> int:
    """Plays every sequence, and counts what it played."""
    played = 0
    for move in list(board.legal_moves):
        board.push(move)  # type: ignore[arg-type]
        played += 1 + (walk(board, depth - 1) if depth > 1 else 0)
        board.pop()
    return played


def rate(board: avalanche_chess.Board | chess.Board, depth: int) -> float:
    start = time.perf_counter()
    return walk(board, depth) / (time.perf_counter() - start)


if __name__ == "__main__":
    turns, moves = rate(avalanche_chess.Board(), 3), rate(chess.Board(), 4)
    print(f"{turns:,.0f} turns a second, {turns / moves:.0f} times python-chess's {moves:,.0f} moves")
