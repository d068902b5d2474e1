//! Describes positions, turns and lines of play to the page. A `board` is the first field of a FEN.

mod basic;
mod ending;
mod frame;
mod line;
mod loss;
mod options;
mod pawns;
mod tree;

pub use self::{basic::*, ending::*, frame::*, line::*, loss::*, options::*, pawns::*, tree::*};
