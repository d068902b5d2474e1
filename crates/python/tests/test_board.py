import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import pytest

import avalanche_chess as ac
from avalanche_chess import _constants

PENDING = "4k3/8/8/8/8/8/K7/4p3 b - - 0 1"
VARIANTS = ["standard", "balanced", "reversed-no-ep", "960", "balanced-960"]


def random_boards(seed):
    rng = random.Random(seed)
    board = ac.Board(variant=VARIANTS[seed % len(VARIANTS)])
    while not board.is_game_over():
        yield board
        board.play(rng.choice(board.safe_turns() or board.legal_turns()))
    yield board


def test_a_turn_is_played_in_either_form_and_taken_back():
    board = ac.Board()
    start = board.fen()
    turn = board.play("e4/f6")
    assert (str(turn), turn.uci(), repr(turn)) == ("e2e4,f7f6", "e2e4,f7f6", "<Turn e2e4,f7f6>")
    assert (turn.from_square, turn.to_square, turn.push.to_square, turn.choice) == (ac.E2, ac.E4, ac.F6, None)
    assert board.fen() == "rnbqkbnr/ppppp1pp/5p2/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    assert (board.turn, board.ply(), board.move_stack) == (ac.BLACK, 1, [turn])
    assert board.undo() == turn == board.parse_turn("e2e4,f7f6")
    assert board.fen() == start
    with pytest.raises(IndexError):
        board.undo()


def test_python_chess_idioms_count_as_perft_does():
    board, count = ac.Board(), 0
    for move in board.legal_moves:
        board.push(move)
        count += len(board.legal_moves)
        board.pop()
    assert (board.perft(1), count) == (160, board.perft(2))


def test_the_constants_and_the_printed_board_are_those_of_python_chess():
    for name in filter(str.isupper, vars(_constants)):
        ours, theirs = getattr(ac, name), getattr(chess, name)
        assert ours == theirs or list(ours) == list(theirs), name
    for name in ["square_name", "square_file", "square_rank", "square_mirror"]:
        assert list(map(getattr(ac, name), ac.SQUARES)) == list(map(getattr(chess, name), chess.SQUARES))
    assert ac.square(4, 3) == ac.parse_square("e4") == chess.E4
    assert ac.square_distance(ac.B1, ac.G3) == chess.square_distance(chess.B1, chess.G3)
    for board in random_boards(0):
        theirs = chess.Board(board.fen())
        assert (str(board), board.occupied, board.checkers()) == (
            str(theirs),
            theirs.occupied,
            set(theirs.checkers()),
        )
        for move in board.moves() if board.pending_choice is None else []:
            for name in ["is_capture", "is_castling", "is_en_passant"]:
                assert getattr(board, name)(move) == getattr(theirs, name)(chess.Move.from_uci(move.uci()))
        assert {square: (piece.piece_type, piece.color) for square, piece in board.piece_map().items()} == {
            square: (piece.piece_type, piece.color) for square, piece in theirs.piece_map().items()
        }
        assert board.attackers(ac.WHITE, "e5") == set(theirs.attackers(chess.WHITE, chess.E5))
        assert board.pieces(ac.ROOK, ac.BLACK) == set(theirs.pieces(chess.ROOK, chess.BLACK))
        assert (board.castling_rights, board.ply()) == (theirs.castling_rights, theirs.ply())


@pytest.mark.parametrize("seed", range(10))
def test_the_steps_make_up_the_turns_and_each_turn_reads_back(seed):
    for board in random_boards(seed):
        built = set()
        for choice in board.choices() or [None]:
            moves = board.moves(choice)
            if choice and not moves:
                built.add(ac.Turn(None, choice=choice))
            for move in moves:
                built.update(ac.Turn(move, push, choice) for push in board.pushes(move, choice) or [None])
        assert built == set(board.legal_turns())
        for turn in board.legal_turns()[::17]:
            assert board.parse_san(board.san(turn)) == board.parse_uci(str(turn)) == turn
            assert pickle.loads(pickle.dumps(turn)) == turn
    for twin in [copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board)), board.copy()]:
        assert (twin, twin.move_stack, twin.outcome()) == (board, board.move_stack, board.outcome())
        twin.undo()
        assert twin != board


def test_a_pending_choice_comes_first():
    board = ac.Board(PENDING)
    assert (board.pending_choice, str(board.choices()[0])) == (ac.E1, "Q@e1")
    assert board.play("Q@e1/Qe4").choice == ac.Choice("e1", ac.QUEEN)
    with pytest.raises(ValueError, match="e1"):
        ac.Board(PENDING).moves()


def test_a_self_check_is_legal_and_loses():
    board = ac.Board("4k3/7p/8/8/5p2/8/4K3/1N6 w")
    assert [str(push) for push in board.pushes("Nc3")] == ["f4f3", "h7h6"]
    assert [str(push) for push in board.safe_pushes("Nc3")] == ["h7h6"]
    assert board.parse_turn("Nc3/f3") not in board.safe_turns()
    board.play("Nc3/f3")
    outcome = board.outcome()
    assert (outcome.winner, outcome.reason, outcome.result()) == (ac.BLACK, "self-check", "0-1")
    assert {outcome, board.outcome(claim_draw=True)} == {outcome}
    assert board.is_self_check() and not board.is_checkmate() and board.legal_turns() == []


def test_a_line_is_played_whole_or_not_at_all():
    board = ac.Board()
    with pytest.raises(ValueError, match="Ke4"):
        board.play_line("1. e4/f6 Ke4/a3")
    assert board == ac.Board()
    line = "1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6#"
    board.play_line(line)
    assert (board.is_checkmate(), board.result()) == (True, "1-0")
    assert board.root().variation_san(board.move_stack) == line


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: ac.Board("8/8/8/8/8/8/8/8 w"), "bad FEN: .*king"),
        (lambda: ac.Board(variant="atomic"), "atomic"),
        (lambda: ac.Board().play("e4"), "push"),
        (lambda: ac.Board().play("\0"), "is not a turn"),
        (lambda: ac.Board(PENDING).play(ac.Board().legal_turns()[0]), "e1"),
        (lambda: ac.Board().piece_at(64), "from 0 to 63"),
        (lambda: ac.Board().piece_at("i9"), "i9"),
        (lambda: ac.Board().pieces(0, ac.WHITE), "from 1 to 6"),
        (lambda: ac.Board().perft(-1), "from 0 to 64"),
        (lambda: ac.Board.from_chess960_pos(960), "from 0 to 959"),
        (lambda: ac.Board.from_chess960_pos(0, variant="standard"), "no 960 variant"),
        (lambda: ac.Choice("a1", ac.KING), "from 2 to 5"),
        (lambda: ac.Turn(None), "has a move"),
    ],
)
def test_bad_input_raises_with_its_cause(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_a_turn_of_another_position_is_played_only_if_it_is_legal_here():
    rng = random.Random(1)
    boards = [board.copy() for seed in range(5) for board in random_boards(seed)]
    for board in boards:
        legal = set(board.legal_turns())
        for turn in rng.choice(boards).legal_turns()[::5]:
            assert board.is_legal(turn) == (turn in legal)


def test_a_notebook_gets_a_diagram():
    board = ac.Board.from_chess960_pos(0, 959)
    assert eval(repr(board), vars(ac)) == board
    assert board.fen() in ElementTree.fromstring(board._repr_svg_()).itertext()
    assert board.svg(ac.BLACK) != board.svg()
