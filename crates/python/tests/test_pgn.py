import gc
import io
import pickle
import weakref

import pytest

from avalanche_chess import Board, pgn

GOOD = '[White "Jürgen Müller"]\n[Black "Françoise"]\n\n1. e4/f6 {Früh} (1. d4/f6) Nh6/a3 1-0\n\n'
BAD = '[White "Bo"]\n\n1. e5/f6 *\n\n'


def test_a_game_is_a_tree_with_headers():
    game = pgn.Game(GOOD)
    assert (game.headers["white"], game.headers["Event"], game.headers["Result"]) == (
        "Jürgen Müller",
        "?",
        "1-0",
    )
    assert [node.san() for node in game.variations] == ["e4/f6", "d4/f6"]
    assert (game.next().comment, game.next().parent, game.end().game().headers["Black"]) == (
        "Früh",
        game,
        "Françoise",
    )
    assert game.end().board().move_stack == game.mainline_moves() == [node.move for node in game.mainline()]
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_a_game_is_built_and_written():
    board = Board(variant="balanced")
    board.play("e4")
    game = pgn.Game.from_board(board)
    game.headers.update({"White": 'A "B"\nC', "Result": "1/2-1/2", "Opening": "King"})
    del game.headers["Opening"]
    node = game.end()
    first, second = (node.add_variation(turn, comment="a } b") for turn in ["e5/a3", "d5/a3"])
    node.promote_to_main(second)
    second.nags = {2}
    again = pgn.Game(str(game))
    assert dict(again.headers) == dict(game.headers) and again.headers["White"] == 'A "B" C'
    assert (again.end().nags, again.board().variant, again.headers.get("Opening", 7)) == ({2}, "balanced", 7)
    assert game.end() == second != first
    node.remove_variation(second)
    assert game.end() == first
    with pytest.raises(ValueError, match="not one of"):
        node.promote_to_main(second)
    again.headers.clear()
    assert again.headers["White"] == "?" and again.headers != game.headers
    again.headers.update(game.headers)
    assert again.headers == game.headers


def test_headers_cannot_contradict_the_game():
    game = pgn.Game("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6#")
    for name, value in [("Result", "0-1"), ("Result", "*"), ("Result", "won"), ("FEN", "x"), ("a b", "c")]:
        with pytest.raises(ValueError, match=f"(?i){name}"):
            game.headers[name] = value
    assert game.headers["Result"] == "1-0"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "games.pgn"
    path.write_text(GOOD * 2000, encoding=encoding, newline="\r\n")
    with path.open("rb") as binary, path.open(encoding=encoding) as text:
        for source in [path, str(path), binary, text]:
            assert [game.headers["White"] for game in pgn.read_games(source)] == ["Jürgen Müller"] * 2000


def test_read_game_goes_on_after_a_bad_game_and_follows_a_seek():
    handle = io.StringIO(GOOD + BAD + GOOD)
    assert pgn.read_game(handle).headers["Black"] == "Françoise"
    with pytest.raises(ValueError, match=r":8: .*e5"):
        pgn.read_game(handle)
    assert pgn.read_game(handle) and pgn.read_game(handle) is None
    handle.seek(0)
    assert pgn.read_game(handle)
    kept = weakref.ref(handle)
    del handle
    gc.collect()
    assert kept() is None
    assert pgn.read_game(io.StringIO()) is None


def test_read_game_leaves_pgn_at_the_next_game_and_loses_none_of_loose_text(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("".join(f'[Round "{n}"]\n\n1. e4/f6 {{ 1-0\n\n}} *\n\n' for n in range(4)))
    with path.open() as handle:
        pgn.read_game(handle)
        second = handle.tell()
        pgn.read_game(handle)
        handle.seek(second)
        assert pgn.read_game(handle).headers["Round"] == "1"
        assert [game.headers["Round"] for game in pgn.read_games(handle)] == ["2", "3"]
    loose = io.StringIO("1. e4/f6\n\n1. d4/f6\n\n1. c4/f6\n")
    games = [pgn.read_game(loose), pgn.read_game(loose), *pgn.read_games(loose)]
    assert [game.end().san() for game in games] == ["e4/f6", "d4/f6", "c4/f6"]


def test_nothing_is_passed_over_in_silence():
    with pytest.warns(pgn.RecordWarning, match=":3: "):
        assert len(list(pgn.read_games(io.StringIO(BAD + GOOD), skip_bad=True))) == 1
    with pytest.warns(pgn.RecordWarning, match="push"):
        assert len(pgn.Game("1. e4/f6 Nh6 1-0").mainline()) == 1


def test_a_file_that_cannot_be_read_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        pgn.read_games(tmp_path / "none.pgn")
    with pytest.raises(ValueError, match="text"):
        list(pgn.read_games(io.BytesIO(bytes(range(256)) * 9), skip_bad=True))
    with pytest.raises(TypeError, match="open text file"):
        pgn.read_game("games.pgn")
