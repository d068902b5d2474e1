use avalanche_rules::{Game, GameResult, Outcome, Position, Turn};
use serde::Serialize;

use crate::Record;

/// A game as scripts see it. It serialises as the JSON object of `show --json` and `check --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The variant's name, such as `balanced-no-ep`.
    pub variant: String,
    /// The last position reached.
    pub fen: String,
    /// The main line that led to it, in coordinate form.
    pub turns: Vec<String>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    /// How the board ended the game, such as `self-check`, if it did.
    pub reason: Option<&'static str>,
    /// Why the record of the game was refused, if it was.
    pub error: Option<Note>,
}

/// A message about one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The line, counted from 1.
    pub line: u64,
    /// What is wrong there.
    pub message: String,
}

impl Summary {
    fn new(position: &Position, turns: impl Iterator<Item = Turn>, outcome: Option<Outcome>) -> Summary {
        Summary {
            variant: position.variant().to_string(),
            fen: position.fen(),
            turns: turns.map(|turn| turn.to_string()).collect(),
            result: result_text(outcome.map(Outcome::result)),
            reason: outcome.map(|outcome| outcome.reason().as_str()),
            error: None,
        }
    }
}

pub(crate) fn result_text(result: Option<GameResult>) -> &'static str {
    result.map_or("*", GameResult::as_str)
}

impl From<&Game> for Summary {
    fn from(game: &Game) -> Summary {
        Summary::new(game.position(), game.turns().iter().copied(), game.outcome())
    }
}

impl From<&Record> for Summary {
    fn from(record: &Record) -> Summary {
        let end = &record[record.end()];
        let summary = Summary::new(end.position(), record.turns(), end.outcome());
        Summary { result: result_text(record.result()), ..summary }
    }
}
