//! The lines of a printed solution, which may be pasted along with its problem.

use super::{
    men::Men,
    words::{bare, color, is_fen, squares, twin_letter},
};
use crate::Stipulation;

/// How the lines that hold no turn begin.
const TITLES: [&str; 10] = [
    "solution",
    "short solution",
    "set play",
    "tries",
    "sound",
    "cooked",
    "short",
    "too few",
    "no solution",
    "unknown",
];

/// The line is tidy.
pub fn is_solution(line: &str) -> bool {
    let lower = line.to_lowercase();
    let is_title = |title: &&str| {
        lower.strip_prefix(title).is_some_and(|rest| match rest.strip_prefix(": ") {
            // "Solution: 2" is a number of solutions.
            Some(rest) => rest.parse::<usize>().is_err(),
            None => ["", ":"].contains(&rest) || rest.starts_with('.') || rest.starts_with(", h"),
        })
    };
    // A list of pieces may be numbered too.
    let is_list = |word: &str| {
        ["-", "/"].contains(&word)
            || color(word).is_some()
            || Men::shape(bare(word)).is_some_and(|men| men.color.is_some())
    };
    let is_problem = |word: &str| is_fen(word) || is_list(word) || bare(word).parse::<Stipulation>().is_ok();
    // "Unknown" alone is an author.
    lower != "unknown" && TITLES.iter().any(is_title) || is_play(line) && !line.split(' ').any(is_problem)
}

/// As in `1.Kc3!`, `but 1... h2!` or `b) 1. O-O`.
fn is_play(line: &str) -> bool {
    let line = twin_letter(line).map_or(line, |(_, rest)| rest);
    let line = line.trim_start_matches([' ', '(', '*']).trim_start_matches("but ");
    let numbered = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let turn = numbered.trim_start_matches(['.', '…', ' ']).split(' ').next().unwrap_or_default();
    let has_square = (0..turn.len()).any(|start| turn.get(start..start + 2).and_then(squares).is_some());
    numbered.len() < line.len()
        && numbered.starts_with(['.', '…'])
        && (has_square || turn.starts_with("O-O") || turn.starts_with("0-0"))
}
