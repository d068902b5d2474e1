//! A solver's way through the puzzles. The page sends all the turns so far, so only results are kept.

mod attempt;
mod results;
mod selection;

pub use avalanche_study::raw::puzzle::install;

pub use self::{attempt::*, results::*, selection::*};
