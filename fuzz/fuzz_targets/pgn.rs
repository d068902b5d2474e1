//! A file of games, in any encoding.

#![no_main]

use avalanche_fuzz::assert_printable;
use avalanche_records::{Reader, Record, Summary};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut records = Vec::new();
    for game in Reader::new(data) {
        match game {
            Ok(reading) => {
                reading.warnings.iter().for_each(assert_printable);
                assert_eq!(Summary::from(&reading.record).fen, reading.record.game().position().fen());
                records.push(reading.record);
            }
            Err(error) => {
                assert_printable(&error);
                assert!((1..=data.len() as u64 + 1).contains(&error.line()));
            }
        }
    }
    if !records.is_empty() {
        let written = records.iter().map(Record::to_string).collect::<Vec<_>>().join("\n");
        assert!(!written.contains(|character: char| character.is_control() && character != '\n'));
        let again: Result<Vec<Record>, _> =
            Reader::new(written.as_bytes()).map(|game| game.map(|reading| reading.record)).collect();
        assert!(again.is_ok_and(|again| again == records), "{written}");
    }
});
