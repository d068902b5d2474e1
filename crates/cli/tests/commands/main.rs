//! The commands that need no server, through the real binary.

#[cfg(feature = "app")]
mod bulletin;
mod endings;
mod matches;
mod play;
mod positions;
mod problems;
mod records;
mod saving;
mod solve;
mod uci;
mod uci_client;
mod uci_storm;

use std::{process, time::Duration};

use avalanche_rules::{Game, Position, Variant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// White mates by the push in the next turn, Qh5/f6.
const BEFORE_MATE: &str = "1. e3/g6 a6/a3 2. Nc3/g5 a5/h3";
/// After Nc3 the push to f3 is a self-check, and the push to h6 is safe.
const SELF_CHECK_AT_HAND: &str = "4k3/7p/8/8/5p2/8/4K3/1N6 w";

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<process::Output> for Run {
    fn from(output: process::Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The output of a run that succeeded.
    #[track_caller]
    fn done(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn assert_refused(&self, status: i32, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (Some(status), ""), "{}", self.err);
        assert_says(&self.err, &[cause]);
    }
}

fn program(arguments: &[&str]) -> process::Command {
    let mut command = process::Command::new(env!("CARGO_BIN_EXE_avalanche-chess"));
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    // Not the tables of whoever runs the tests.
    command.env("AVALANCHE_ENDINGS", env!("CARGO_MANIFEST_DIR"));
    command
}

fn finish(command: process::Command, input: impl Into<Vec<u8>>) -> Run {
    assert_cmd::Command::from_std(command).write_stdin(input).timeout(PATIENCE).output().unwrap().into()
}

fn run(arguments: &[&str]) -> Run {
    run_with(arguments, "")
}

fn run_with(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(program(arguments), input)
}

/// The text holds these phrases, in this order.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in its place in:\n{text}")).1;
    }
}

fn game_after(line: &str) -> Game {
    let mut game = Game::new(Position::start(Variant::STANDARD));
    game.play_line(line).unwrap();
    game
}
