//! Reads problems as composers type them, and as Popeye takes them. docs/problems.md has the forms.

mod diagram;
mod draft;
mod error;
mod fairy;
mod men;
mod parser;
mod printed;
mod twin;
mod words;

use avalanche_rules::Role;

pub use self::{draft::Defaults, error::ReadError};
use self::{men::Men, parser::Parser};
use crate::{Problem, Stipulation};

pub const MAX_FILE_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a file of problems may have {} MB at most", MAX_FILE_BYTES >> 20)]
pub struct TooLarge;

/// Each twin is a problem of its own. A bad one costs no other.
pub fn read(text: &str, defaults: Defaults) -> Vec<Result<Problem, ReadError>> {
    if text.len() > MAX_FILE_BYTES {
        return vec![Err(ReadError { line: 1, cause: TooLarge.to_string() })];
    }
    let mut parser = Parser::new(defaults);
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        parser.take_line(number, line);
    }
    parser.finish()
}

/// Whether text may be meant as problems: it has no tags and no turns outside a solution, but a stipulation, a FEN with
/// an `S` or two kings.
pub fn is_problem_text(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(words::tidy).filter(|line| !printed::is_solution(line));
    let text = lines.collect::<Vec<_>>().join(" ");
    let words = || text.split_whitespace().map(words::bare);
    // A source, such as "12/2027", has a slash too.
    let is_push = |step: &str| step.get(..2).and_then(words::squares).is_some();
    let is_turn = |word: &str| !words::is_fen(word) && word.split('/').skip(1).any(is_push);
    let has_tag = text
        .split('[')
        .skip(1)
        .any(|tag| tag.split_once(' ').is_some_and(|(_, value)| value.starts_with('"')));
    let kings = words()
        .flat_map(|word| word.split(','))
        .filter_map(Men::shape)
        .filter(|men| men.role() == Ok(Role::King));
    let is_problem =
        |word: &str| word.parse::<Stipulation>().is_ok() || words::is_fen(word) && word.contains(['S', 's']);
    !has_tag && !words().any(is_turn) && (kings.count() > 1 || words().any(is_problem))
}
