//! What forums, spreadsheets, databases and match runners make of a game.

use crate::{assert_all_read_as, assert_outlines, read_all};

const GAME: &str = "1. e4/f6 Nh6/a3 2. Qh5/b6+ 1-0";

fn set_aside(line: u32, words: &str) -> String {
    format!("line {line}: \"{words}\" is not read as a turn, and is kept as a comment")
}

#[test]
fn a_label_may_touch_the_first_number() {
    for label in ["Game 1:", "Game1:", "Ann-Bob:", "2024-01-05:", "12.01.2020:", "vs.Bob:", "Partie→"] {
        let expected = format!("{{{}}} {GAME}", label.replace('→', " →"));
        for game in [GAME, &GAME.replace(". ", ".")] {
            assert_outlines(&[(
                &format!("{label}{game}\n{label}{game}"),
                &format!("{expected} && {expected}"),
            )]);
        }
    }
}

#[test]
fn markup_is_only_space() {
    assert_all_read_as(
        GAME,
        &[
            "<div class=\"post\">1. e4/f6 Nh6/a3<br/>2.&nbsp;<b>Qh5/b6</b> 1-0</div>",
            "<TABLE><TR><TD>1.</TD><TD>e4/f6</TD><TD>Nh6/a3</TD></TR><TR><TD>2.</TD><TD>Qh5/b6</TD></TR></TABLE>1-0",
            "[quote=Ann][b]1. e4[f6][/b] Nh6/a3 2. Qh5/b6[/quote] 1-0",
        ],
    );
    assert_outlines(&[
        (
            "<h3>Game 1</h3><p>1. e4/f6</p><h3>Game 2</h3><p>1. d4 [h6]</p>",
            "{Game 1} 1. e4/f6 * && {Game 2} 1. d4/h6 *",
        ),
        ("Ann <a@example.org>\n1. e4/f6 {<b>Best</b>}", "{Ann <a@example.org>} 1. e4/f6 {<b>Best</b>} *"),
    ]);
}

#[test]
fn cells_and_lists_are_read() {
    assert_all_read_as(
        GAME,
        &[
            "1;e4/f6;Nh6/a3;\n;;;\n2;Qh5/b6;;1-0",
            "\"1\";\"e4/f6\";\"Nh6/a3\"\n\"2\";\"Qh5/b6\";\"\"\n\"1-0\"",
            "\"1\",\"e4,f6\",\"Nh6,a3\"\n\"2\",\"Qh5,b6\",\"1-0\"",
            "1,\"e4,f6\",\"Nh6,a3\"\n2,\"Qh5,b6\",\n1-0,,",
            "\"[Result \"\"1-0\"\"]\n1. e4/f6 Nh6/a3 2. Qh5/b6\"",
            "1)\te4/f6 Nh6/a3\n2)\tQh5/b6 1-0",
            "1)e4/f6 Nh6/a3 2.) Qh5/b6 1-0",
            "•\te4/f6 Nh6/a3\n•\tQh5/b6 1-0",
        ],
    );
    assert_all_read_as(
        "1. e4/f6 Nh6/a3 {a fine move} 2. Qh5/b6+ 1-0",
        &[
            "1;e4/f6;Nh6/a3;a fine move\n2;Qh5/b6;;\n1-0",
            "\"1\";\"e4/f6\";\"Nh6/a3\";a fine move\n\"2\";\"Qh5/b6\"\n1-0",
        ],
    );
    assert_outlines(&[("\"1. e4/f6\"\n\"1. d4/f6\"", "1. e4/f6 * && 1. d4/f6 *")]);
    let row = format!("{{Ann;Bob;}} {GAME}");
    assert_outlines(&[(&format!("Ann;Bob;{GAME}\nAnn;Bob;{GAME}"), &format!("{row} && {row}"))]);
}

#[test]
fn turns_that_are_set_aside_get_a_warning() {
    assert_outlines(&[
        (
            "The 1. d4/f6 line\n1. e4/f6",
            &format!("{{The 1. d4/f6 line}} 1. e4/f6 * | {}", set_aside(1, "1. d4/f6 line")),
        ),
        (
            "1. e4/f6 1-0\nOr\nso: d4,a6",
            &format!("1. e4/f6 {{Or so: d4,a6}} 1-0 | {}", set_aside(3, "d4,a6")),
        ),
        (
            "1. e4/f6 ; e5/a3\nd5/a3 *",
            &format!("1. e4/f6 {{e5/a3}} 1... d5/a3 * | {}", set_aside(1, "e5/a3")),
        ),
        ("1. e4/f6\n% O-O/a3\n*", &format!("1. e4/f6 {{O-O/a3}} * | {}", set_aside(2, "O-O/a3"))),
        ("1. e4/f6 (or d4/a6) *", &format!("1. e4/f6 {{(or d4/a6)}} * | {}", set_aside(1, "d4/a6)"))),
        (";;1. d4/a6\n1. e4/f6", &format!("{{;1. d4/a6}} 1. e4/f6 * | {}", set_aside(1, "1. d4/a6"))),
        ("1. e4/f6 {or d4/a6} ; e5 is weak\n*", "1. e4/f6 {or d4/a6 e5 is weak} *"),
    ]);
}

#[test]
fn moves_may_be_counted_from_zero() {
    assert_all_read_as(
        "1. e4/f6 Nh6/a3 2. Qh5/b6+ *",
        &[
            "0. e4/f6 Nh6/a3 1. Qh5/b6",
            "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 0\"]\n0. e4/f6\n0... Nh6/a3\n1. Qh5/b6",
        ],
    );
    assert_outlines(&[(
        "0. e4/f6 Nh6/a3\n1. Qh5/b6\n1. d4/f6",
        "1. e4/f6 Nh6/a3 2. Qh5/b6+ * && 1. d4/f6 *",
    )]);
}

#[test]
fn a_variation_is_a_comment_from_its_null_move_on() {
    for null in ["--", "Z0", "\n--", "0000"] {
        let (word, line) = (null.trim(), null.lines().count());
        assert_outlines(&[(
            &format!("1. e4/f6 (1. d4/f6 {null} 2. d5/a6 (2. c4/a6)) e5/a3"),
            &format!(
                "1. e4/f6 (1. d4/f6 {{{word} 2. d5/a6 (2. c4/a6)}}) 1... e5/a3 * | line {line}: Black's move 1 \
                 ({word}): no side may pass, so the variation is kept as a comment from here on"
            ),
        )]);
    }
}

#[test]
fn the_signs_of_databases_are_kept() {
    assert_outlines(&[
        (
            "1. e4/f6 N D e5/a3N 2. d4/a6!N\nD\nd5/b3",
            "1. e4/f6 $146 $201 e5/a3 $146 2. d4/a6! $146 $201 d5/b3 *",
        ),
        ("1. e4/f6+- e5/a3= 2. d4/a6+/- d5/b3=∞", "1. e4/f6 $18 e5/a3 $10 2. d4/a6 $16 d5/b3 $44 *"),
        (
            "1. e4/f6!?±→ e5/a3□ 2. d4/a6 ⇆↑ d5/b3",
            "1. e4/f6!? $16 {→} 1... e5/a3 $7 2. d4/a6 {⇆ ↑} 2... d5/b3 *",
        ),
        ("1. e4/f6\n\nD Smith", "1. e4/f6 {D Smith} *"),
        (
            "1. e4/f6 e5/a3 2. N f3/a6",
            "error: line 1: White's move 2 (N): \"N\" is not a turn: write the move, a slash and where the pushed pawn \
             lands, as in e4/f6",
        ),
    ]);
}

#[test]
fn a_double_forfeit_is_no_castling() {
    let warning = "line 1: \"0-0\" is not a result, so it is kept as a comment";
    assert_outlines(&[
        (
            "[Result \"0-0\"]\n1. e4/f6 0–0 {Both left}",
            &format!("{{Result: 0-0}} 1. e4/f6 {{Both left}} * | {warning}"),
        ),
        (
            "[Result \"0-0\"][FEN \"4k3/8/8/8/8/8/8/4K2R w K\"] 1. 0-0 0-0",
            &format!("{{Result: 0-0}} 1. O-O * | {warning}"),
        ),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w K\"] 1. 0-0", "1. O-O *"),
    ]);
}

#[test]
fn a_line_of_epd_is_a_game_that_keeps_its_operations() {
    let board = "7k/8/8/8/8/7P/K3p3/6N1";
    assert_outlines(&[(
        &format!(
            "{board} w - - bm Nxe2; id \"One\";\n{board} w - - fmvn 30;\n30. Nxe2\n\"{board} b - - 0 9\"\nKg8/h4"
        ),
        "{bm Nxe2; id \"One\";} * && {fmvn 30;} 30. Nxe2 * && 9... Kg8/h4 *",
    )]);
}

#[test]
fn only_vchess_may_play_on_after_the_end() {
    let (board, turns) = ("4k3/7p/8/8/5p2/8/4K3/1N6 w", "1.Nc3,f3 Kd8 2.Kxf3,h6");
    assert_outlines(&[
        (
            &format!("[Fen \"{board} 0 iiii 0\"] {turns}"),
            "1. Nc3/f3 {Kd8 2.Kxf3,h6} 0-1 | line 1: Black's move 1 (Kd8): the game is over here (Black wins by \
             White's self-check), so the turns that vchess.club played on are kept as a comment",
        ),
        (
            &format!("[FEN \"{board}\"] {turns}"),
            "error: line 1: Black's move 1 (Kd8): the game is already over (Black wins by White's self-check)",
        ),
    ]);
}

#[test]
fn a_semicolon_before_a_remark_or_a_lone_result_opens_a_comment() {
    for comment in ["d4 [%eval 0.3]", "{or} d4/f6", "1-0"] {
        let games = read_all(format!("1. e4/f6; {comment}\nNh6/a3 *"));
        let turns: Vec<_> = games.into_iter().map(|game| game.unwrap().record.game().turns().len()).collect();
        assert_eq!(turns, [2], "{comment}");
    }
}

#[test]
fn what_markup_or_a_fen_holds_is_not_dropped() {
    let written = |text: &str| read_all(text).remove(0).map(|reading| reading.record.to_string());
    let linked = written("[url=https://example.org/notes]Notes[/url]\n1. e4/f6").unwrap();
    assert!(linked.contains("example.org/notes"), "{linked}");
    assert!(written("[FEN \"4k3/7p/8/8/8/8/P7/4K3 w - - 0 1 a3/h6;Kd8/a4\"] *").is_err());
}
