//! A solver's way through the puzzles. Nothing here does I/O.

pub mod results;
pub mod selection;
