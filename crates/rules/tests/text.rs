//! Examples of FEN and turns as people type them, and what is said of the wrong ones.

use std::collections::HashSet;

use avalanche_rules::{
    Choice, Color, Game, GameResult, Position, Reason, Square, Variant,
    notation::{self, LineWarning},
};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::STANDARD).unwrap()
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "the FEN is empty"),
        ("8/8/8 w", "needs 8 ranks separated by /, but has 3"),
        ("4k4/8/8/8/8/8/8/4K3", "rank 8 needs 8 squares, but has 9"),
        ("4k3/8/8/3x4/8/8/8/4K3", "'x' on rank 5"),
        ("4k3/8/8/8/8/8/8/4K3 white", "must be w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w X", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 more", "\"more\" follows"),
        ("8/8/8/8/8/8/8/4K3", "Black needs one king, but has 0"),
        ("8/8/8/8/8/8/4k3/4K3", "side by side"),
        ("P3k3/8/8/8/8/8/8/4K3 b", "the pawn on a8 is on a back rank"),
        ("4k3/8/8/8/8/8/8/P3K3 w", "the pawn on a1 is on a back rank"),
        ("PP2k3/8/8/8/8/8/8/4K3 w", "two pawns wait"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", "White has 9 pawns"),
        ("4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3", "White has 17 men"),
    ] {
        let error = Position::from_fen(fen, Variant::STANDARD).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn epd_is_read_as_a_fen() {
    for (epd, counters) in [
        ("- - bm Ke2; id \"fmvn 9; one\";", "0 1"),
        ("- - c0 \"a\"; hmvc 7; fmvn 31;", "7 31"),
        ("- -;", "0 1"),
        ("- - 3 9 am Kd1;", "3 9"),
        ("- - 3 9 ;D1 5 ;D2 25", "3 9"),
    ] {
        let board = "4k3/8/8/8/8/8/8/4K3 w";
        assert_eq!(position(&format!("{board} {epd}")).fen(), format!("{board} - - {counters}"));
    }
}

#[test]
fn a_fen_is_completed_and_loses_its_idle_rights() {
    for (variant, given, read) in [
        ("standard", "4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("standard", "r3k3/8/8/8/8/8/8/R2K3R w KQkq", "r3k3/8/8/8/8/8/8/R2K3R w q - 0 1"),
        ("reversed", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq", "r3k2r/8/8/8/8/8/8/R3K2R w KQ - 0 1"),
        ("960", "1rk3r1/8/8/8/8/8/8/RKR5 w KQkq", "1rk3r1/8/8/8/8/8/8/RKR5 w CAgb - 0 1"),
        ("standard", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 0", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
        ("standard-no-ep", "4k3/8/8/8/3pP3/8/8/4K3 b - e3", "4k3/8/8/8/3pP3/8/8/4K3 b - - 0 1"),
        ("standard", "\u{feff} 4k3/8/8/8/8/8/8/4K3\u{a0}b – – 3 7\r\n", "4k3/8/8/8/8/8/8/4K3 b - - 3 7"),
    ] {
        assert_eq!(Position::from_fen(given, variant.parse().unwrap()).unwrap().fen(), read);
    }
}

#[test]
fn a_turn_is_read_however_it_is_spelled() {
    for text in ["Nf3/f6", "g1f3,f7f6", "Ng1-f3 / push f7-f6", "nf3 f6", "Ngf3+, Pf6!?"] {
        assert_eq!(position(START).parse_turn(text).unwrap().to_string(), "g1f3,f7f6", "{text}");
    }
    for text in ["O-O", "0-0", "e1g1", "e1h1", "Ke1-g1"] {
        assert_eq!(
            position("4k3/8/8/8/8/8/8/4K2R w K").parse_turn(text).unwrap().to_string(),
            "e1g1",
            "{text}"
        );
    }
}

#[test]
fn a_bad_turn_is_refused_in_a_players_words() {
    let pending = "4k3/8/8/8/8/6K1/5N2/p7 b";
    for (fen, turn, message) in [
        (START, "e4", "e4 needs a push: one of a6, b6, c6, d6, e6, f6, g6, h6"),
        (START, "e5/a6", "e5 is not legal: White has no pawn that can go to e5"),
        (START, "Qh5/a6", "Qh5 is not legal: White's pawn on e2 is in the way of the queen on d1"),
        (START, "a1a8,h7h6", "a1a8 is not legal: White's pawn on a2 is in the way of the rook on a1"),
        (START, "Nd2/a6", "Nd2 is not legal: White's pawn already stands on d2"),
        (START, "Nd4/a6", "Nd4 is not legal: White has no knight that can go to d4"),
        (START, "exd3/a6", "exd3 is not legal: White has no pawn that can go to d3"),
        (START, "e1h1,a7a6", "e1h1 is not legal: White cannot castle that way now"),
        (
            "r3k3/n7/8/P7/8/8/8/4K3 b",
            "Ra1",
            "Ra1 is not legal: Black's knight on a7 is in the way of the rook on a8",
        ),
        (
            "4k3/8/8/8/8/4n3/4P3/4K3 w",
            "e4",
            "e4 is not legal: Black's knight on e3 is in the way of the pawn on e2",
        ),
        (
            "4k3/8/8/8/8/4n3/4P3/4K3 w",
            "e3",
            "e3 is not legal: Black's knight on e3 is in the way of the pawn on e2",
        ),
        ("4k3/8/8/8/8/8/8/RN2K2R w", "Rd1", "Rd1 is not legal: White has no rook that can go to d1"),
        (START, "e7e5,a7a6", "e7e5 is not legal: White has no piece on e7"),
        (START, "e4/e5", "Black has no pawn that can be pushed to e5"),
        (START, "e2e4,e7e5", "a push moves a pawn one square straight ahead, so not from e7 to e5"),
        (START, "O-O/a6", "O-O is not legal: White cannot castle that way now"),
        (START, "Q@e1", "no pawn is waiting for a choice"),
        ("4k3/p4p2/5N2/8/8/8/8/4K3 b", "Kd7", "Kd7 would leave Black's king in check"),
        ("7k/p4p2/5N2/8/8/8/8/4K3 w", "Kd1/f6", "the pawn on f7 is blocked"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w", "Nc3", "Nc3 would leave White's king in check"),
        ("7k/8/8/8/8/5N2/8/1N2K3 w", "Nd2", "Nd2 is ambiguous: it could be Nbd2 or Nfd2"),
        ("8/P6k/8/8/8/8/8/4K3 w", "a8", "a8 promotes, so name the piece, as in a8=Q"),
        ("8/P6k/8/8/8/8/8/4K3 w", "a8=K", "a pawn cannot become a king"),
        (
            "4k3/8/8/8/8/6K1/p7/7N w",
            "Nf2/a1=N",
            "the pawn's owner chooses what it becomes, in their own turn",
        ),
        (pending, "Ke7", "the pawn on a1 must first become a queen, rook, bishop or knight, as in Q@a1"),
        (pending, "Q@a1", "the choice does not end the game, so a move must follow it"),
        ("k6R/8/1K6/8/8/8/8/8 b", "Kb8", "the game is over"),
    ] {
        assert_eq!(position(fen).parse_turn(turn).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_choice_is_written_on_the_push_that_caused_it() {
    let mut game = Game::new(position("4k3/8/8/8/8/6K1/p7/7N w"));
    game.play_line("h1f2,a2a1 Q@a1,a1g7").unwrap();
    assert_eq!(notation::numbered_line(game.start(), game.turns()).unwrap(), "1. Nf2/a1=Q Qg7+");
    assert_eq!(notation::numbered_line(&game.positions()[1], &game.turns()[1..]).unwrap(), "1... Q@a1/Qg7+");
}

#[test]
fn a_line_may_end_on_a_choice() {
    let mut game = Game::new(position("4k3/8/8/8/8/8/p7/6KN w"));
    assert!(matches!(game.play_line("1.Nf2/a1=B"), Ok(Some(LineWarning::StopsBeforeChoice(_)))));
    assert_eq!(game.turns().len(), 1);
    game.undo();
    assert_eq!(game.play_line("1. Nf2 / a1=Q 0-1"), Ok(None));
    assert_eq!(game.outcome().map(|outcome| outcome.reason()), Some(Reason::SelfCheck));
}

#[test]
fn a_bad_line_names_its_turn_and_changes_nothing() {
    let mut game = Game::new(position(START));
    let error = game.play_line("1. e4/f6 e5/e5").unwrap_err();
    assert_eq!(error.to_string(), "Black's move 1 (e5/e5): the pawn on e4 is blocked");
    assert_eq!(game, Game::new(position(START)));
}

#[test]
fn variants_have_names_tags_and_starts() {
    assert_eq!(Variant::all().filter(|variant| variant.to_string().parse() == Ok(*variant)).count(), 12);
    assert_eq!(
        Variant::BALANCED_960.with_en_passant(false).tag(),
        "Balanced Avalanche 960 without en passant"
    );
    assert_eq!(Position::start(Variant::STANDARD).fen(), START);
    assert!(Position::start(Variant::REVERSED).fen().starts_with("rnbkqbnr/"));
    let shuffled = |number| Position::shuffled(Variant::CHESS960, number, 0).map(|start| start.fen());
    assert_eq!(shuffled(959).unwrap(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAhf - 0 1");
    assert_eq!((0..1000).filter_map(shuffled).collect::<HashSet<_>>().len(), 960);
}

#[test]
fn running_out_of_time_against_a_bare_king_is_a_draw() {
    let ending = position("4k3/8/8/8/8/8/P7/4K3 w");
    assert_eq!(ending.result_on_timeout(Color::White), GameResult::Draw);
    assert_eq!(ending.result_on_timeout(Color::Black), GameResult::WhiteWins);
}

#[test]
fn the_longest_turn_displays_whole_and_columns_line_up() {
    let turn = position("7k/8/8/8/8/8/Pp5K/4p3 b").parse_turn("R@e1/b1=N/a3").unwrap();
    assert_eq!(
        format!("{turn:16}|{:>4}|{:9}|", Square::E4, Variant::REVERSED),
        "R@e1,b2b1n,a2a3 |  e4|reversed |"
    );
}

#[test]
fn a_choice_and_a_result_parse_as_they_display() {
    assert_eq!("N@e1".parse::<Choice>().unwrap().to_string(), "N@e1");
    assert!("e1".parse::<Choice>().unwrap_err().to_string().starts_with("\"e1\" is not a choice"));
    assert_eq!("1/2-1/2".parse(), Ok(GameResult::Draw));
    assert!("*".parse::<GameResult>().is_err());
}

#[test]
fn a_game_drawn_by_rule_has_no_turn_though_its_position_has() {
    let game = Game::new(position("7k/8/8/8/8/8/8/R3K3 w - - 100 80"));
    assert_eq!((game.legal_turns().len(), game.position().legal_turns().len()), (0, 15));
    assert_eq!(Game::default().legal_turns().len(), 160);
}
