import pickle
import subprocess
import sys
import threading

import pytest

import avalanche_chess as ac

BEFORE_MATE = "1. e3/g6 a6/a3 2. Nc3/g5 a5/h3"


def after(line):
    board = ac.Board()
    board.play_line(line)
    return board


def test_the_engine_and_the_prover_find_a_mate():
    board = after(BEFORE_MATE)
    mate, analysis = board.parse_turn("Qh5/f6"), ac.Engine().analyse(board, nodes=10_000, lines=2)
    score = analysis.score
    assert (analysis.best, analysis.pv, len(analysis.lines)) == (mate, [mate], 2)
    assert (score.mate(), score.black().mate(), score.score(), score.score(mate_score=900)) == (
        1,
        -1,
        None,
        899,
    )
    assert (str(score), score.expectation()) == ("#1", 1) and score > analysis.lines[1].score
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    assert repr(ac.prove(board, 1)) == "Proof(keys=[<Turn d1h5,f7f6>], moves=[1], complete=True)"
    assert ac.prove(board, 1) and not ac.prove(ac.Board(), 1)
    assert score.black().relative == score != score.black()
    board.play(mate)
    assert ac.Engine().analyse(board).best is None
    with pytest.raises(ValueError, match="over"):
        ac.Engine().play(board)


def test_a_search_by_nodes_repeats_and_keeps_to_its_turns():
    engine, board = ac.Engine(), ac.Board()
    first = engine.analyse(board, nodes=5000)
    engine.clear()
    assert engine.analyse(board, nodes=5000).lines == first.lines
    assert str(engine.analyse(board, depth=2, turns=["h3/a6"]).best) == "h2h3,a7a6"


def test_a_weak_level_varies_unless_it_has_a_seed():
    engine, board = ac.Engine(), ac.Board()
    assert len({engine.play(board, level=1, seed=7) for _ in range(5)}) == 1
    assert len({engine.play(board, elo=400) for _ in range(30)}) > 1
    assert board.is_legal(engine.play(board, clock=0.5, increment=0.01))


def test_a_review_blames_the_turn_that_allowed_mate():
    board = after(BEFORE_MATE + " 3. Qh5/f6")
    review = ac.Engine().review(board, nodes=2000)
    assert [judgement.turn for judgement in review.judgements] == board.move_stack
    fault = review.judgements[review.decisive.ply]
    assert (fault.color, review.decisive.heading) == (ac.BLACK, "Where Black lost the game")
    assert fault.mark and fault.advice in review.pgn.replace("\n", " ")
    assert review.decisive.consequence == "lost-the-game"
    with pytest.raises(TypeError, match="a Board or a Game"):
        ac.Engine().review(ac.pgn.Game.from_board(board).end())
    assert review.judgements[3].score.mate() == 1
    assert ac.Engine().review(ac.pgn.Game.from_board(board), nodes=2000) == review


def test_problems_are_read_and_solved():
    solution = ac.Problem(ac.Board("k7/8/1K6/8/8/8/8/2R5 w"), "#1").solve()
    assert ([list(map(str, line)) for line in solution.solutions], solution.verdict) == ([["c1c8"]], "sound")
    assert "Rc8#" in str(solution)
    diagram, twin = ac.read_problems("White Kb6 Rc1 Black Ka8\n#1\nTwin move c1 b1")
    assert (diagram.board().board_fen(), diagram.stipulation) == ("k7/8/1K6/8/8/8/8/2R5", "#1")
    twin = pickle.loads(pickle.dumps(twin))
    assert twin.twin and twin.solve().verdict == "no-solution"


def test_tables_are_built_probed_and_played_from(tmp_path):
    tables, board = ac.Tables.build(tmp_path, "KRvK"), ac.Board("8/8/8/3k4/8/8/7R/K7 w")
    probe = ac.Tables(str(tmp_path)).probe(board)
    assert (tables.materials(), probe.result) == (["KRvK"], "win")
    analysis = ac.Engine(tables=tables).analyse(board, nodes=10)
    assert analysis.best in probe.best and analysis.score.mate() == probe.moves
    with pytest.raises(ac.MissingTableError, match="KQvK"):
        tables.probe(ac.Board("8/8/8/3k4/8/8/7Q/K7 w"))
    (tmp_path / "KRvK.dtm").write_bytes(b"junk" * 9)
    for use in [lambda: ac.Tables(tmp_path).probe(board), lambda: ac.Engine(tables=ac.Tables(tmp_path))]:
        with pytest.raises(OSError, match=r"KRvK\.dtm"):
            use()
    with pytest.raises(FileNotFoundError, match="none"):
        ac.Tables(tmp_path / "none")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: ac.Engine(threads=0), "from 1 to 256"),
        (lambda: ac.Engine(hash=1 << 40), "hash"),
        (lambda: ac.Engine().analyse(ac.Board(), nodes=-1), "1 or more"),
        (lambda: ac.Engine().analyse(ac.Board(), time=float("nan")), "seconds"),
        (lambda: ac.Engine().analyse(ac.Board(), turns=[]), "empty"),
        (lambda: ac.Engine().play(ac.Board(), level=9), "1 to 8"),
        (lambda: ac.Engine().play(ac.Board(), level=1, elo=900), "not both"),
        (lambda: ac.Engine().play(ac.Board(), increment=1), "needs a clock"),
        (lambda: ac.prove(ac.Board(), 0), "from 1 to 20"),
        (lambda: ac.Problem(ac.Board(), "r#2"), "r#2"),
        (lambda: ac.read_problems("\nWhite Kb6 Black Kb7\n#1"), "line 2"),
        (lambda: ac.read_problems("White Kb6 Black Ka8 Ph9 #1"), "from a1 to h8"),
        (lambda: ac.Tables.build("unused", "KXvK"), "X"),
    ],
)
def test_bad_input_raises_with_its_cause(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_another_thread_runs_during_a_search_and_cannot_share_the_engine():
    engine, refusals = ac.Engine(), []

    def search():
        for _ in range(100):
            try:
                engine.analyse(ac.Board(), time=0 if refusals else 0.05)
            except RuntimeError as error:
                refusals.append(str(error))

    # Neither could meet the other's search if that held the GIL.
    other = threading.Thread(target=search)
    other.start()
    search()
    other.join()
    assert "each thread its own" in refusals[0]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
@pytest.mark.parametrize(
    "endless",
    [
        "engine.analyse(board, time=9999)",
        "engine.review(board, nodes=10**12)",
        "prove(board, 20)",
        "Problem(board, 's#9').solve()",
        "board.perft(20)",
        "Tables.build('.', 'KQRvKR')",
    ],
)
def test_ctrl_c_ends_long_work_and_leaves_the_engine_fit(endless, tmp_path):
    script = f"""
import os, signal, threading
from avalanche_chess import *
# A shell's background job starts with SIGINT ignored, and Python leaves it so.
signal.signal(signal.SIGINT, signal.default_int_handler)
board, engine = Board(), Engine(threads=2)
board.play("e4/f6")
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    {endless}
except KeyboardInterrupt:
    print(board.is_legal(engine.play(board, depth=2)))
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (ran.stdout, ran.stderr) == ("True\n", "")
