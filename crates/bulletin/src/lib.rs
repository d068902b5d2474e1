//! Games and their crosstable as one HTML file, which needs no other and prints well. Nothing here is promised.

#![doc(hidden)]

mod crosstable;
mod document;
mod event;
mod movetext;
mod pieces;
mod tags;

pub use document::{Bulletin, MAX_GAMES, TooLarge};
pub use pieces::{Pieces, UnknownPieces};
