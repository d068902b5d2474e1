//! A problem's play: found, folded into a tree, and written in rows.

mod fold;
mod lines;
mod rows;
mod variations;
mod written;

pub use self::{
    lines::HelpLines,
    rows::{Row, Span, Writer, play_or_pass},
    variations::Variations,
};
