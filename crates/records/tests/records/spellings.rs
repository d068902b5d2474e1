//! Games as people type and paste them.

use avalanche_records::{Reader, Record};
use avalanche_rules::Variant;

use crate::{assert_all_read_as, assert_outlines, outline};

const GAME: &str = "1. e4/f6 Nh6/a3 2. Qh5/b6+ *";
/// Black's pawn on e2 can be pushed to e1, and White's h-pawn can be pushed too.
const BEFORE_CHOICE: &str = "[FEN \"7k/8/8/8/8/7P/K3p3/6N1 w - - 0 1\"]\n";

#[track_caller]
fn assert_outlines_after(tags: &str, cases: &[(&str, &str)]) {
    let texts: Vec<String> = cases.iter().map(|(text, _)| format!("{tags}{text}")).collect();
    assert_outlines(&texts.iter().zip(cases).map(|(text, case)| (text.as_str(), case.1)).collect::<Vec<_>>());
}

#[test]
fn separators_numbers_and_letters_mix() {
    assert_all_read_as(
        GAME,
        &[
            "e4/f6 Nh6/a3 Qh5/b6",
            "1.e2-e4, f7-f6 Ng8h6 (a3) 2.Qd1–h5+ push b6",
            "1. e4/f6, Nh6/a3, 2. Qh5/b6.",
            "1. e4/f6, Nh6/a3; 2. Qh5/b6;",
            "1. e4/f6 ; Nh6/a3 ; 2. Qh5/b6",
            "1. e4/f6\u{a0}; Nh6/a3\u{a0};\n2. Qh5/b6",
            "1.;e4/f6;Nh6/a3\n2.;Qh5/b6",
            "\"1. e4/f6 Nh6/a3 2. Qh5/b6\"",
            "1.e4/f6 Nh6/a32.Qh5/b6",
            "1) e4 [f6] Nh6 [a2-a3] 2) Qh5 (push b6)",
            "1 e4 /f6 Nh6/ a3 2 Qh5+/b6#",
            "1. e4/f6 1. ... Nh6/a3 2.Qh5/b6 +",
            "1. e4/f6\n1… Nh6/a3\n2. Qh5/b6",
            "1\ne4/f6\nNh6/a3\n2\nQh5/b6",
            "01. e4/f6 - Nh6/a3\n02. Qh5/b6ch",
            "| 1. | e4/f6 | Nh6/a3 |\n| 2. | Qh5/b6 | |",
            "> 1. e4/f6 Nh6/a3\n> 2. Qh5/b6",
            "**1. e4/f6 Nh6/a3 2. Qh5/b6**",
            "```\n1. e4/f6 Nh6/a3 2. Qh5/b6\n```",
            "1. E4/F6 NH6/A3 2. QH5/B6",
            "1. e4/f6 nh6/a3 2. qh5/b6",
            "1. ♙e4/♟\u{fe0e}f6 ♞h6/a3 2. Dh5/b6",
            "1. e4/f6\u{200b} Ph6/a3 2. Dh5/b6",
            "1. Pe2-e4/Pf7-f6 Sg8-h6/a3 2. Dh5/b6",
            "1. e4/f6 Ch6/a3 2. Dxh5/b6",
        ],
    );
}

#[test]
fn results_are_read_in_every_form() {
    for (clean, forms) in [
        ("1-0", &["1–0", "1 - 0", "1:0", "(1-0)", "1-0."][..]),
        ("0-1", &["0—1", "0 : 1", "\n\n0-1"]),
        ("1/2-1/2", &["½-½", "½–½", "1/2", "½", "0.5-0.5", "1/2 - 1/2"]),
    ] {
        for form in forms {
            assert_eq!(outline(&format!("1. e4/f6 {form}")), [format!("1. e4/f6 {clean}")], "{form}");
        }
    }
}

#[test]
fn english_comes_first_where_french_is_legal_too() {
    assert_outlines_after(
        "[FEN \"7k/8/8/8/8/8/R7/4K3 w\"]\n",
        &[("1. Re2 *", "1. Re2 *"), ("1. Re2 Rg8 2. Ta8 *", "1. Ke2 Kg8 2. Ra8+ *")],
    );
}

#[test]
fn where_capitals_prove_nothing_the_board_tells_a_pawn_from_a_piece() {
    let refusal = |text: &str| {
        format!(
            "error: line 1: White's move 3 ({text}): a pawn and a piece both fit, and this game's capitals do not \
             tell them apart: add the square it leaves"
        )
    };
    assert_outlines(&[
        ("1. E4/A6 D5/A3 2. EXD5/H6 C6/B3 3. DXC6/G6", "1. e4/a6 d5/a3 2. exd5/h6 c6/b3 3. dxc6/g6 *"),
        ("1. C4/a6 d5/a3 2. Cxd5/h6 Qxd5/b3", "1. c4/a6 d5/a3 2. cxd5/h6 Qxd5/b3 *"),
        ("1. e4/a6 nf6/a3 2. bb5/h6 e5/b3", "1. e4/a6 Nf6/a3 2. Bb5/h6 e5/b3 *"),
        ("1. E3/A6 C5/A3 2. B3/C4 NF6/H3 3. BXC4/H6", &refusal("BXC4")),
        ("1. E3/A6 C5/A3 2. B3/C4 E5/H3 3. BXC4/H6", &refusal("BXC4")),
        (
            "1. E3/A6 C5/A3 2. B3/C4 E5/H3 3. BXC4/H6 CF6/G3",
            "1. e3/a6 c5/a3 2. b3/c4 e5/h3 3. bxc4/h6 Nf6/g3 *",
        ),
        ("1. e4/a6 Cf6/a3 2. re2/h6", "1. e4/a6 Nf6/a3 2. Ke2/h6 *"),
        ("1. e3/a6 c5/a3 2. b3/c4 nf6/h3 3. bxc4/h6", &refusal("bxc4")),
        ("1. e3/a6 c5/a3 2. b3/c4 nf6/h3 3. bf1xc4/h6", "1. e3/a6 c5/a3 2. b3/c4 Nf6/h3 3. Bxc4/h6 *"),
        ("1. e3/a6 c5/a3 2. b3/c4 nf6/h3 3. b3xc4/h6", "1. e3/a6 c5/a3 2. b3/c4 Nf6/h3 3. bxc4/h6 *"),
        ("1. E3/a6 c5/a3 2. B3/c4 Nf6/h3 3. bxc4/h6", "1. e3/a6 c5/a3 2. b3/c4 Nf6/h3 3. bxc4/h6 *"),
        ("1. e3/a6 c5/a3 2. b3/c4 Nf6/h3 3. Bxc4/h6", "1. e3/a6 c5/a3 2. b3/c4 Nf6/h3 3. Bxc4/h6 *"),
    ]);
}

#[test]
fn a_choice_belongs_to_its_owner_wherever_it_is_written() {
    let clean = "1. Nf3/e1=R Re4/h4 *";
    assert_outlines_after(
        BEFORE_CHOICE,
        &[
            ("1. Nf3/e1=R Re4/h4", clean),
            ("1. Nf3/e1 = R Re4/h4", clean),
            ("1. Nf3 (e2-e1(R)) Re4 (h4)", clean),
            ("1. Nf3,e1 R@e1,Re4,h4", clean),
            ("1. Nf3/e1 R@e1 Re4/h4", clean),
            ("1. Nf3/e1R R@e1/Re4/h4", clean),
            ("1. Sf3/e1T Te4/h4", clean),
            (
                "1. Nf3/e1=R Re4/h4 (Re5/h4) (N@e1/Nd3/h4)",
                "1. Nf3/e1=R Re4/h4 (1... R@e1/Re5/h4) (1... N@e1/Nd3/h4) *",
            ),
            (
                "1. Nf3/e1=R",
                "1. Nf3/e1 {R@e1} * | line 2: no move follows the choice R@e1, so it is kept as a comment",
            ),
            (
                "1. Nf3/e1 R@e1?",
                "1. Nf3/e1 {R@e1?} * | line 2: no move follows the choice R@e1, so it is kept as a comment",
            ),
            ("1. Kb1/e1=Q", "1. Kb1/e1=Q 0-1"),
            ("1. Kb1/e1=Q (N@e1/Nd3/h4)", "1. Kb1/e1=Q Q@e1 (1... N@e1/Nd3/h4) 0-1"),
            ("1. Kb1/e1 Q@e1! {Ouch}", "1. Kb1/e1=Q Q@e1! {Ouch} 0-1"),
            (
                "1. Kb1,e1 Q@e1,Qxb1 0-1",
                "1. Kb1/e1=Q Q@e1 {Qxb1} 0-1 | line 2: Black's move 1 (Qxb1): the game had ended by self-check, so \
                 the capture of the king is kept as a comment",
            ),
            (
                "1. Nf3/e1=R Q@e1/Qe4/h4",
                "error: line 2: Black's move 1 (Q@e1): the pawn cannot become both a rook and a queen",
            ),
            (
                "1. Nf3/e1 Kg8/h4",
                "error: line 2: Black's move 1 (Kg8/h4): the pawn on e1 must first become a queen, rook, bishop or \
                 knight, as in Q@e1",
            ),
        ],
    );
}

#[test]
fn annotations_are_kept() {
    assert_outlines(&[
        ("{Before} 1. e4!/f6 $14 {a} {b} Nh6/a3?! ± *", "{Before} 1. e4/f6! $14 {a b} 1... Nh6/a3?! $16 *"),
        ("1. e4 {move} (f6) {push} Nh6/a3 +/- *", "1. e4/f6 {move push} 1... Nh6/a3 $16 *"),
        ("1. e4 (f6) (1. d4 (h6) d5 (a3)) *", "1. e4/f6 (1. d4/h6 d5/a3) *"),
        ("1. e4/f6 ({Or} 1. e4/f6 e5/a3) d5/a3", "1. e4/f6 ({Or} 1. e4/f6 e5/a3) 1... d5/a3 *"),
        ("1. e4/f6; e5 is usual\n*", "1. e4/f6 {e5 is usual} *"),
        ("1. e4/f6 (5) e5/a3 (12) *", "1. e4/f6 {(5)} 1... e5/a3 {(12)} *"),
        ("1. e4/f6 ({Or}\n1. d4/f6) *", "1. e4/f6 ({Or} 1. d4/f6) *"),
        ("1. e4/f6\n; e5/a3; d4/a6; d5/b3 }\n*", "1. e4/f6 ; e5/a3; d4/a6; d5/b3 } *"),
        ("1. e4/f6 (1. d4/h6 1-0) *", "1. e4/f6 (1. d4/h6 {1-0}) *"),
        (
            "% escape\n; line\n1. e4/f6 [%clk 0:01:00] ; a } b\n*",
            "{escape line} 1. e4/f6 ; [%clk 0:01:00] a } b *",
        ),
        ("1. e4/f6 (best by test) Nh6/a3 (0:05) (!) *", "1. e4/f6 {(best by test)} 1... Nh6/a3! {(0:05)} *"),
        ("1. e4/f6 {\u{1b}[2J\u{9b}} *", "1. e4/f6 {[2J} *"),
    ]);
}

#[test]
fn words_around_games_become_comments() {
    assert_outlines(&[
        (
            "1. Ann - Bob, 1-0\n12.03.2020\n1. e4/f6 1-0 on time",
            "{1. Ann - Bob, 1-0 12.03.2020} 1. e4/f6 {on time} 1-0",
        ),
        ("1. e4/f6\n\n-- \nAnn", "1. e4/f6 {-- Ann} *"),
        (
            "1. e4/f6; e5/a3 and so on",
            "1. e4/f6 {e5/a3 and so on} * | line 1: \"e5/a3 and so on\" is not read as a turn, and is \
             kept as a comment",
        ),
        ("1st game with e4\n1. e4/f6", "{1st game with e4} 1. e4/f6 *"),
        ("Ann - Bob: 1. e4/f6 Nh6/a3", "{Ann - Bob:} 1. e4/f6 Nh6/a3 *"),
        ("The d4 opening\ne4 is better\n\n1. e4/f6", "{The d4 opening e4 is better} 1. e4/f6 *"),
        ("1. e4/f6 Black resigns. 1-0", "1. e4/f6 {Black resigns.} 1-0"),
        ("1. e4/f6\n\nBlack resigns, 1-0\nThanks!", "1. e4/f6 {Black resigns, 1-0 Thanks!} 1-0"),
        ("1. e4/f6 1-0\nBetter was d4.", "1. e4/f6 {Better was d4.} 1-0"),
        (
            "Game 1\n1. e4/f6 1-0\nA rout.\n\nGame 2\n1. d4/f6\n\nGame 3\n1. c4/f6\n1. b4/f6 * 1. a4/f6",
            "{Game 1} 1. e4/f6 {A rout.} 1-0 && {Game 2} 1. d4/f6 * && {Game 3} 1. c4/f6 * && 1. b4/f6 * && 1. a4/f6 *",
        ),
        (
            "1. e4/f6\nThe usual start.\n1... Nh6/a3 *",
            "1. e4/f6 {The usual start.} 1... Nh6/a3 * | line 2: \"The usual start.\" is not read as a turn, and is kept \
             as a comment",
        ),
        (
            "1. e4/f6 Nh6/a3 but better was 1... e5/a3 2. Qh5/b6",
            "error: line 1: White's move 2 (1... e5): the words before it hide a turn or quote one: put them in braces, \
             {like this}",
        ),
    ]);
}

#[test]
fn a_score_sheet_is_read_down_its_columns() {
    assert_all_read_as(
        "{White Black} 1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6# 1-0",
        &["White Black\n1. e3/g6 a6/a3    3. Qh5/f6#\n2. Nc3/g5 a5/h3"],
    );
}

#[test]
fn what_the_record_gets_wrong_is_a_warning() {
    assert_outlines(&[
        (
            "1. e4/f6 Nh6 {oh} 0-1",
            "1. e4/f6 {Nh6 oh} 0-1 | line 1: Black's move 1 (Nh6): the last move has no push, so it is kept as a comment",
        ),
        (
            "1. e4/f6 {Best. Nh6/a3\n{Time.} 1-0",
            "1. e4/f6 ; Best. Nh6/a3 {Time. 1-0 | line 1: a comment runs over a move and into another {: check that its } \
             is not missing",
        ),
        (
            "1. e4/f6 (1. d4) *",
            "1. e4/f6 {d4} * | line 1: White's move 1 (d4): the last move has no push, so it is kept as a comment",
        ),
        (
            "[Result \"0-1\"]\n1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6",
            "1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6# 1-0 | line 1: the record says 0-1, but the board decides: White \
             wins by checkmate",
        ),
        (
            "[Result \"0-1\"]\n1. e4/f6 1-0",
            "1. e4/f6 {Recorded as both 0-1 and 1-0.} * | line 2: the Result tag says 0-1 and the moves end in 1-0, so \
             the result is left open",
        ),
        (
            "1. e4/f6 Nh6/a3\n3. Qh5/b6",
            "1. e4/f6 Nh6/a3 2. Qh5/b6+ * | line 2: move 2 is numbered 3: check that no turn is missing",
        ),
    ]);
}

#[test]
fn a_result_in_words_alone_is_a_warning_and_no_guess() {
    for (ending, words, line) in [
        (" Black resigns", "Black resigns", 1),
        ("\n2. resigns", "resigns", 2),
        ("\n\ndraw agreed\n", "draw agreed", 3),
        (" White wins *", "White wins", 1),
        (" {Weiß gibt auf}", "Weiß gibt auf", 1),
    ] {
        let expected = format!(
            "1. e4/f6 Nh6/a3 {{{words}}} * | line {line}: \"{words}\" is not read as a result, so the game is left \
             open: end it with 1-0, 0-1 or 1/2-1/2"
        );
        assert_eq!(outline(&format!("1. e4/f6 Nh6/a3{ending}")), [expected]);
    }
    assert_outlines(&[
        ("[Result \"1-0\"] 1. e4/f6 Black resigns", "1. e4/f6 {Black resigns} 1-0"),
        ("1. e4/f6 {Black resigns} *", "1. e4/f6 {Black resigns} *"),
        ("1. e4/f6 {White wins a pawn}", "1. e4/f6 {White wins a pawn} *"),
        ("1. e4/f6 {Ann resigned here once} Nh6/a3", "1. e4/f6 {Ann resigned here once} 1... Nh6/a3 *"),
        ("1. e4/f6\n\nI won't have time today", "1. e4/f6 {I won't have time today} *"),
    ]);
}

#[test]
fn tags_are_read_as_they_were_meant() {
    let text = "[Event \"The \"Open\"\"][white \"A \\\"B\\\" \\\\ C\"]\n[Site \"C:\\games\\\"]\n[Black “Zoë”]\n[Round 3]\n\
                [ Options \"{\"a\":[\"x\"]}\" ]\n[Date \"2020\n1. e4/f6";
    let record: Record = text.parse().unwrap();
    assert_eq!(
        record.tags().iter().collect::<Vec<_>>(),
        [
            ("Event", "The \"Open\""),
            ("Site", "C:\\games\\"),
            ("Date", "2020"),
            ("Round", "3"),
            ("White", "A \"B\" \\ C"),
            ("Black", "Zoë"),
            ("Options", "{\"a\":[\"x\"]}")
        ]
    );
    assert_outlines(&[
        ("[Event \"a\"]\n\n[Event \"b\"]\n[Result \"1-0\"]\n\n[Event \"c\"] 0-1", "* && 1-0 && 0-1"),
        (
            "[Event \"a\"][Note \"b\"][Note \"c\"]",
            "{Note: c} * | line 1: the Note tag is given twice, so its second value is kept as a comment",
        ),
    ]);
}

#[test]
fn the_variant_comes_from_the_tag_then_the_option_then_the_first_turn() {
    let variant = |text: &str, given: Option<Variant>| {
        let reader = Reader::new(text.as_bytes());
        let mut reader = match given {
            Some(variant) => reader.with_variant(variant),
            None => reader,
        };
        reader.next().unwrap().map_or_else(|error| error.message(), |game| game.record.variant().to_string())
    };
    for expected in Variant::all() {
        assert_eq!(
            variant(&format!("[Variant \"{}\"] *", expected.tag().to_uppercase()), None),
            expected.to_string()
        );
        assert_eq!(variant(&format!("[Variant \"{expected}\"] *"), None), expected.to_string());
    }
    assert_eq!(variant("[Variant \"Avalanche\"] 1. e4/f6", Some(Variant::REVERSED)), "reversed");
    assert_eq!(variant("[Variant \"Balanced Avalanche\"] 1. e4", Some(Variant::REVERSED)), "balanced");
    assert_eq!(variant("1. e4 (1. d4) e5 (a3)", None), "balanced");
    assert_eq!(variant("1. e4, e5/a3", None), "balanced");
    assert_eq!(
        variant("1. e4/e6 Qe7/a3 2. d4/a6 Ke8/b3", None),
        "Black's move 2 (Ke8/b3): Ke8 is not legal: Black's king already stands on e8; the game is legal in the \
         reversed variant, which is tagged [Variant \"Reversed Avalanche\"]"
    );
    assert!(variant("1. e4 e5/a3", Some(Variant::STANDARD)).contains("legal in the balanced variant"));
}

#[test]
fn a_bare_fen_is_a_game() {
    let fen = "7k/8/8/8/8/7P/K3p3/6N1 w - - 0 30";
    assert_eq!(fen.parse::<Record>().unwrap().start().fen(), fen);
    assert_eq!(outline(&format!("FEN: {fen}\n30. Nxe2 Kg8/h4\n{fen}")), ["30. Nxe2 Kg8/h4 *", "*"]);
}

#[test]
fn the_second_list_of_vchess_settles_what_its_first_leaves_open() {
    let tags =
        "[Variant \"Avalanche\"]\n[Fen \"4k2r/8/8/8/8/7P/K3p3/1N3N2 w 8 iiih 0\"]\n[Result \"1/2\"]\n\n";
    let list = "\n\n5.w f1.d2 wnd2/wnf1,e2.e1 bpe1/bpe2\n5.b -.e1 bne1/bpe1,e8.h8 bkg8.brf8/bke8.brh8,h3.h4 wph4/wph3\n";
    let record: Record = format!("{tags}5.Nd2,e1 N@e1,0-0,h4{list}").parse().unwrap();
    assert_eq!(record.variant().to_string(), "balanced-no-ep");
    assert_eq!(crate::movetext(&record), "5. Nfd2/e1=N O-O/h4 1/2-1/2");
    assert_eq!(
        outline(&format!("{tags}5.Nc3,e1{list}")),
        ["error: line 5: White's move 5 (Nc3,e1): the second list of moves has another turn here, f1d2,e2e1"]
    );
    let shuffled: Record =
        "[Fen \"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w 0 acbg 0\"]\n1.e4".parse().unwrap();
    assert_eq!(shuffled.variant().to_string(), "balanced-960-no-ep");
    assert_eq!(shuffled.start().castling_rooks().len(), 4);
}
