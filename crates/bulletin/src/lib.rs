//! Games and their crosstable as one HTML file, which needs no other and prints well. Nothing here is promised.

#![doc(hidden)]

mod crosstable;
mod document;
mod event;
mod movetext;
mod pieces;
mod tags;
mod tidy;

pub use document::{Bulletin, MAX_GAMES, TooLarge};
pub use movetext::diagrams;
pub use pieces::{Pieces, UnknownPieces};
pub use tidy::tidy;
