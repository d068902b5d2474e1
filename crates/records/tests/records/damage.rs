//! Bad games, bad files and the limits.

use std::{
    error::Error,
    io::{self, Read},
};

use avalanche_records::{
    Cause, Concern, MAX_GAME_BYTES, MAX_TAGS, MAX_TURNS, MAX_VARIATION_DEPTH, Reader, Reading, Record,
};

use crate::{assert_outlines, outline, read_all};

const BAD_GAMES: [(&str, &str); 26] = [
    (
        "1. e4 f6 Nh6 a3 *",
        "White's move 1 (e4): e4 needs a push: one of a6, b6, c6, d6, e6, f6, g6, h6; join a push to its move, as in e4/f6",
    ),
    (
        "1. e4/f6 Nh6 2. d4/a6 *",
        "Black's move 1 (Nh6): Nh6 needs a push: one of a3, b3, c3, d3, e5, f3, g3, h3; join a push to its move, as in e4/f6",
    ),
    ("1. Nf3/a6 a5/f3 *", "Black's move 1 (a5/f3): the pawn on f2 is blocked"),
    ("1. Nf3/a6 a5/d3 2. Nd2/a4", "White's move 2 (Nd2/a4): Nd2 is ambiguous: it could be Nbd2 or Nfd2"),
    (
        "1. e4/f6 e5/f9 *",
        "Black's move 1 (e5/f9): \"f9\" is not a push: write the square that the pawn lands on, as in f6",
    ),
    ("1. e4 (f5) e5 (a3) *", "White's move 1 (e4 (f5)): Black has no pawn that can be pushed to f5"),
    (
        "1. e4/f6 Sh6/a3 2. Nf3/a6 Nc6/b3 *",
        "Black's move 1 (Sh6): S is no English piece letter, and the game does not keep to one other alphabet",
    ),
    (
        "1. e4/f6 Nh6/a3 2. Dh5/b6 Sf7/f3 *",
        "White's move 2 (Dh5): D is no English piece letter, and the game does not keep to one other alphabet",
    ),
    (
        "1. e4/f6 Sh6/a3 2. Dh5/b6 Nf7/f3 *",
        "Black's move 2 (Nf7): N is not in the alphabet of the earlier piece letters, and a game must keep to one",
    ),
    (
        "1. Sf3/f6 Sh6/a3 2. Lc4/a6 *",
        "White's move 2 (Lc4/a6): Bc4 is not legal: White's pawn on e2 is in the way of the bishop on f1",
    ),
    (
        "1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6 Kf7/h4",
        "Black's move 3 (Kf7/h4): the game is already over (White wins by checkmate)",
    ),
    ("1. e4 e5 *", "this looks like orthodox chess: no move has a push, as in e4/f6"),
    ("1. e4, c6 2. d4, d5 3. Nc3, Nf6 *", "this looks like orthodox chess: no move has a push, as in e4/f6"),
    (
        "1. e4,f6 1... e5,Na3 2. d4,a6 *",
        "Black's move 1 (e5,Na3): \"Na3\" is not a push: write the square that the pawn lands on, as in f6",
    ),
    (
        "1. e4,f9 e5,a9 *",
        "White's move 1 (e4,f9): \"f9\" is not a push: write the square that the pawn lands on, as in f6",
    ),
    ("1. e4/f6 e5/a3 (1... d5/a3", "a variation opens with ( and is never closed"),
    ("e2e4 e7e5 g1f3", "this looks like orthodox chess: no move has a push, as in e4/f6"),
    (
        "[Variant \"Standard\"] 1. e4 {a/b} e5 (1... c5 2. Nf3) 2. Nf3 1-0",
        "this looks like orthodox chess: no move has a push, as in e4/f6",
    ),
    (
        "[Variant \"Atomic\u{1b}\"] 1. e4 e5 *",
        "this is a game of \"Atomic\", not a variant of Avalanche chess that is known here",
    ),
    ("[FEN \"8/8/8/8/8/8/8/K7 w\"] *", "the start position is not valid: Black needs one king, but has 0"),
    ("[Site \"\"][Result \"1-0\"][Result \"0-1\"] *", "the Result tag is given twice, with different values"),
    ("1. e4/f6 {never closed *", "a comment opens with { and is never closed"),
    ("1. e4/f6 (1. d4/f6 *", "a variation opens with ( and is never closed"),
    ("1. e4/f6) e5/a3 *", "a bracket closes, but none is open"),
    ("1. e4/f6 ((1. d4/f6)) *", "a variation must follow the turn that it replaces"),
    ("1. e4/f6 (1. d5/f6) *", "White's move 1 (d5/f6): d5 is not legal: White has no pawn that can go to d5"),
];

#[test]
fn a_bad_game_names_its_line_turn_and_cause_and_costs_no_other() {
    for (bad, message) in BAD_GAMES {
        for (tag, line) in [("", 3), ("[Event \"x\"]\n", 5)] {
            let text = format!("{tag}1. d4/f6 *\n\n{tag}{bad}\n\n{tag}1. c4/f6 {{fine}} *\n");
            assert_eq!(
                outline(&text),
                ["1. d4/f6 *", &format!("error: line {line}: {message}"), "1. c4/f6 {fine} *"]
            );
        }
    }
}

#[test]
fn a_mistyped_turn_is_never_taken_for_words() {
    for (text, word) in [
        ("1. e9/f6 e5/a3", "e9/f6"),
        ("1. e4/f6 Nh9/a3", "Nh9/a3"),
        ("1. e4/f6\nNh9/a3 2. d4/a6", "Nh9/a3"),
        ("1. e4/f6 Nh/a3 *", "Nh/a3"),
        ("1. e4/f6 oops e5/a3", "oops"),
        ("1. e4/f6 e5/a3\n2. banana *", "banana"),
        ("1. e4/f6 -- 2. d4/a6", "--"),
        ("[Event \"x\"]\n1. banana split *", "banana"),
    ] {
        let games = outline(text);
        assert!(
            games.len() == 1 && games[0].contains(&format!("\"{word}\" is not a turn")),
            "{text}: {games:?}"
        );
    }
}

#[test]
fn a_game_whose_first_turn_is_unreadable_is_refused_alone() {
    for bad in ["1. e9/f6 d5/a3", "1. e4\\f6 e5\\a3 2. d4\\a6", "1. P-K4/P-KB3 P-K4/P-QR3 1-0"] {
        for result in ["", " *"] {
            let games =
                outline(&format!("1. d4/f6{result}\n\n{bad}\n\n1. U18 Open\n1. c4/f6 d5/a3 2. d3/a6"));
            assert!(
                matches!(&games[..], [first, second, third] if first == "1. d4/f6 *"
                    && second.starts_with("error: line 3: White's move 1")
                    && third.ends_with("1. c4/f6 d5/a3 2. d3/a6 *")),
                "{bad}{result}: {games:?}"
            );
        }
    }
}

#[test]
fn a_refused_game_keeps_its_tags_and_its_good_turns() {
    let error = "[White \"Ann\"] 1. e4/f6 e5/a5".parse::<Record>().unwrap_err();
    let record = error.record().unwrap();
    assert_eq!((record.tags().get("White"), record.game().turns().len()), (Some("Ann"), 1));
}

#[test]
fn a_file_without_a_game_gets_a_plain_message() {
    assert_outlines(&[
        ("", "error: there is no game here: it is empty"),
        ("\u{feff} \r\n\n", "error: there is no game here: it is empty"),
        (
            "Dear Ann,\nsee you at 1.\n",
            "error: there is no game here: no tag, no FEN, and no turns such as 1. e4/f6",
        ),
        ("\0\0\0\0", "error: there is no game here: it is binary data, not text"),
        (
            "PK\u{3}\u{4}\u{14}\0\0\0\u{8}\0 1. e4/f6",
            "error: there is no game here: it is binary data, not text",
        ),
    ]);
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..5000).map(|_| random.u8(..)).collect();
    assert!(matches!(&read_all(noise)[..], [Err(error)] if matches!(error.cause(), Cause::Binary)));
}

#[test]
fn parsing_one_record_refuses_two() {
    let error = "1. e4/f6 *\n1. d4/f6 *".parse::<Record>().unwrap_err();
    assert!(matches!((error.line(), error.cause()), (2, Cause::SecondGame)));
    assert_eq!(error.into_record().unwrap().turns().count(), 1);
}

#[test]
fn parsing_a_reading_keeps_its_warnings() {
    let reading: Reading = "1. e4/f6 e5/a3 2. d4".parse().unwrap();
    assert_eq!(reading.warnings[0].concern(), &Concern::LastPushMissing);
}

#[test]
fn a_file_can_be_read_on_another_thread() {
    let reader = Reader::new("1. e4/f6 *\n1. e5/f6 *".as_bytes());
    let games: Vec<_> = std::thread::spawn(|| reader.collect()).join().unwrap();
    let errors = games.into_iter().filter_map(Result::err).map(Box::<dyn Error + Send + Sync>::from);
    assert_eq!(errors.count(), 1);
}

#[test]
fn each_limit_is_exact_and_the_next_game_is_read() {
    let nested = |depth: usize| format!("1. e4/f6 {}{} *", "(1. d4/f6 ".repeat(depth), ")".repeat(depth));
    let wide = |turns: usize| format!("1. e4/f6 {} *", "(d4/f6)".repeat(turns - 1));
    let tagged = |tags: usize| (0..tags).map(|index| format!("[T{index} \"\"]\n")).collect::<String>() + "*";
    let long = |bytes: usize| format!("1. e4/f6 {{{}}} *", "x".repeat(bytes - 13));
    let cases = [
        (&nested as &dyn Fn(usize) -> String, MAX_VARIATION_DEPTH, "nested deeper than the limit of 100"),
        (&wide as _, MAX_TURNS, "the limit of 20000 turns"),
        (&tagged as _, MAX_TAGS, "the limit of 200 tags"),
        (&long as _, MAX_GAME_BYTES, "the limit of 1 MB"),
    ];
    for (game, limit, message) in cases {
        let games =
            read_all([game(limit), game(limit + 1), game(3 * limit), "1. c4/f6 *".into()].join("\n\n"));
        let errors: Vec<_> = games
            .iter()
            .map(|game| game.as_ref().err().map(|error| error.message().contains(message)))
            .collect();
        assert_eq!(errors, [None, Some(true), Some(true), None], "{message}");
    }
}

#[test]
fn space_between_games_counts_toward_no_limit() {
    let gap = "\n".repeat(2 * MAX_GAME_BYTES);
    assert_eq!(outline(&format!("1. e4/f6 *{gap}1. d4/f6{gap}")), ["1. e4/f6 *", "1. d4/f6 *"]);
}

#[test]
fn an_endless_game_is_refused_without_reading_it_all() {
    let error = Reader::new(b"1. e4/f6 {".chain(io::repeat(b'x'))).next().unwrap().unwrap_err();
    assert!(matches!(error.cause(), Cause::TooLong));
}
