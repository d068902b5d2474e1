//! The link of a game by post. Its checksum would turn nearly all inputs away, so each line is also packed as a link's
//! contents. A line's game is stored, for the next line to continue.

#![no_main]

use avalanche_app::local::{LetterFit, Newcomer, letter_id, receive};
use avalanche_fuzz::assert_printable;
use data_encoding::BASE32_DNSSEC;
use miniz_oxide::deflate::compress_to_vec_zlib;

const NOW: u64 = 1_800_000_000_000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    letter_id(text).err().into_iter().for_each(assert_printable);
    let newcomer = Newcomer { name: None, is_sender: text.len().is_multiple_of(2) };
    let mut stored = None;
    for line in text.lines() {
        let link = format!("1{}", BASE32_DNSSEC.encode(&compress_to_vec_zlib(line.as_bytes(), 0)));
        match receive(&link, stored.as_ref(), &newcomer, NOW).map(|receipt| receipt.entry?.game) {
            Ok(None) => {}
            Ok(Some(game)) => {
                // Neither the link that came nor the one that goes back may change the game again.
                for link in game.screen(None, NOW).unwrap().letter.into_iter().chain([link]) {
                    assert_eq!(receive(&link, Some(&game), &newcomer, NOW).unwrap().fit, LetterFit::Known);
                }
                stored = Some(game);
            }
            Err(error) => assert_printable(error),
        }
    }
});
