//! The application: live games, study and puzzles, and the types that the page sees. The server, the terminal and the
//! browser's workers are shells around it.
//!
//! It is synchronous and does no I/O. The time, a seed and an engine come from its caller. Nothing here is promised.

#![doc(hidden)]

#[macro_use]
mod json;

pub mod archive;
pub mod club;
mod context;
mod error;
pub mod fair;
pub mod hosting;
pub mod limits;
pub mod live;
pub mod local;
pub mod position;
pub mod puzzles;
pub mod study;
pub mod text;
pub mod tournament;
#[cfg(test)]
mod typescript;
pub mod view;

pub use context::{Context, Task};
pub use error::{Cause, Error, Result};
