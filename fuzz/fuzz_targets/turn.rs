//! A byte for the variant, a FEN on a line of its own (or else the start), then turns in either form.

#![no_main]

use avalanche_fuzz::{assert_printable, variant};
use avalanche_rules::{Game, Position, notation::numbered_line};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, text)) = data.split_first() else { return };
    let (variant, text) = (variant(first), String::from_utf8_lossy(text));
    let (fen, line) = text.split_once('\n').unwrap_or(("", &text));
    let start = Position::from_fen(fen, variant).unwrap_or(Position::start(variant));
    match start.parse_turn(line) {
        Ok(turn) => assert!(start.legal_turns().contains(&turn), "{turn} in {start:?}"),
        Err(error) => assert_printable(error),
    }
    let mut game = Game::new(start);
    if let Err(error) = game.play_line(line) {
        assert_printable(error);
        assert_eq!(game, Game::new(start));
    }
    let coordinates: Vec<String> = game.turns().iter().map(ToString::to_string).collect();
    for written in [coordinates.join(" "), numbered_line(&start, game.turns()).unwrap()] {
        let mut again = Game::new(start);
        assert_eq!(again.play_line(&written), Ok(None), "{written}");
        assert_eq!(again, game);
    }
});
