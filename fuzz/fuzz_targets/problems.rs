//! A file of composed problems.

#![no_main]

use avalanche_fuzz::{assert_fen_round_trip, assert_printable, variant};
use avalanche_problems::{Defaults, is_problem_text, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    is_problem_text(text);
    let defaults = Defaults { variant: variant(text.len() as u8), stipulation: None };
    for problem in read(text, defaults) {
        match problem {
            Ok(problem) => {
                let position = problem.position();
                assert_fen_round_trip(position);
                let written = format!("Variant {}\n{position} {}", position.variant(), problem.stipulation);
                let again: Vec<_> = read(&written, defaults).into_iter().flatten().collect();
                assert!(again.iter().map(|again| again.position()).eq([position]), "{written}");
            }
            Err(error) => {
                assert_printable(&error);
                assert!((1..=text.len() + 1).contains(&error.line));
            }
        }
    }
});
