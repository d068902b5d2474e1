//! Composed problems: reading them as composers type them, solving them, and writing the whole solution. Nothing here is
//! promised. docs/problems.md has the conventions.

#![doc(hidden)]

mod goal;
mod play;
mod problem;
mod read;
mod search;
mod solve;
mod stipulation;
mod turns;
mod verdict;

pub use goal::Goal;
pub use play::{Row, Span, play_or_pass};
pub use problem::{Problem, WrongSideInCheck};
pub use read::{Defaults, MAX_FILE_BYTES, ReadError, TooLarge, is_problem_text, read};
pub use solve::{DEFAULT_LINES, MAX_SOLUTIONS, Options, Progress, Section, Solution, solve};
pub use stipulation::{Genre, Stipulation, UnknownStipulation};
pub use verdict::{Limit, Verdict};
