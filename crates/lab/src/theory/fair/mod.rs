//! Fair starts: two moves a side of the standard game, after which neither is ahead.

pub mod choose;
pub mod games;
mod list;
mod propose;
