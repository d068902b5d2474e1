//! Reads problems as composers type them, and as Popeye takes them. docs/problems.md has the forms.

mod diagram;
mod draft;
mod fairy;
mod men;
mod parser;
mod twin;
mod words;

use avalanche_rules::{Role, Variant};

use self::{men::Men, parser::Parser};
use crate::{Problem, Stipulation};

pub const MAX_FILE_BYTES: usize = 1 << 20;

/// For problems that do not name their own.
#[derive(Clone, Copy, Default)]
pub struct Defaults {
    pub variant: Variant,
    pub stipulation: Option<Stipulation>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub line: usize,
    pub cause: String,
}

/// Each twin is a problem of its own. A bad one costs no other.
pub fn read(text: &str, defaults: Defaults) -> Vec<Result<Problem, ReadError>> {
    if text.len() > MAX_FILE_BYTES {
        let cause = format!("a file of problems may have {} MB at most", MAX_FILE_BYTES >> 20);
        return vec![Err(ReadError { line: 1, cause })];
    }
    let mut parser = Parser::new(defaults);
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        parser.take_line(number, line);
    }
    parser.finish()
}

/// Whether text is meant as problems: it has no tags and no turns, but a stipulation, a FEN with an `S` or two kings.
pub fn is_problem_text(text: &str) -> bool {
    let text = words::tidy(text);
    let words = || text.split_whitespace().map(words::bare);
    let is_turn =
        |word: &str| word.starts_with('[') || (1..3).contains(&word.matches('/').count()) && word.len() > 4;
    let kings = words()
        .flat_map(|word| word.split(','))
        .filter_map(Men::shape)
        .filter(|men| men.role() == Ok(Role::King));
    let is_problem =
        |word: &str| word.parse::<Stipulation>().is_ok() || words::is_fen(word) && word.contains(['S', 's']);
    !words().any(is_turn) && (kings.count() > 1 || words().any(is_problem))
}
