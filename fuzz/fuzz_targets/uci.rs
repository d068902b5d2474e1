//! Lines of UCI, each read with the options and the position that those before it have set.

#![no_main]

#[allow(dead_code, reason = "only the program acts on the commands")]
#[path = "../../crates/cli/src/uci/parse.rs"]
mod parse;

use avalanche_fuzz::assert_printable;
use avalanche_rules::Position;
use parse::{Command, Options, parse};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut options, mut position) = (Options::default(), Position::default());
    let parse = |line: &[u8], options, position: &Position| {
        parse(line, options, position).map(|request| request.map(|request| request.command))
    };
    for line in data.split(|&byte| byte == b'\n') {
        match parse(line, options, &position) {
            Ok(Some(Command::Set(chosen))) => options = chosen,
            Ok(Some(Command::Position(game))) => {
                let turns: Vec<String> = game.turns().iter().map(ToString::to_string).collect();
                let written = format!("position fen {} moves {}", game.start().fen(), turns.join(" "));
                let again = parse(written.as_bytes(), options, &position);
                assert!(matches!(again, Ok(Some(Command::Position(again))) if again == game), "{written}");
                position = *game.position();
            }
            Ok(Some(Command::Go(go))) => {
                assert!(go.limits.turns.iter().all(|&turn| position.play(turn).is_ok()))
            }
            Ok(_) => {}
            Err(error) => assert_printable(error),
        }
    }
});
