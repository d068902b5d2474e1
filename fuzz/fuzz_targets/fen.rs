//! A byte for the variant, then a FEN.

#![no_main]

use avalanche_fuzz::{assert_fen_round_trip, assert_printable, variant};
use avalanche_rules::Position;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, fen)) = data.split_first() else { return };
    match Position::from_fen(&String::from_utf8_lossy(fen), variant(first)) {
        Ok(position) => {
            assert_fen_round_trip(&position);
            let turns = position.legal_turns();
            assert!(!turns.is_empty() || position.outcome().is_some(), "{position:?}");
            // Whatever is accepted must also be safe to play from. A sample keeps the runs short.
            for &turn in turns.iter().step_by(turns.len() / 4 + 1) {
                assert_fen_round_trip(&position.play(turn).unwrap());
                assert_eq!(
                    position.parse_turn(&position.write_turn(turn).unwrap()),
                    Ok(turn),
                    "{position:?}"
                );
            }
        }
        Err(error) => assert_printable(error),
    }
});
