//! Alpha-beta search over whole turns, with the move and the push as two decisions.
//!
//! The instruction set is chosen once, at the root. Below it every function is `#[simd]` or
//! `#[inline(always)]`, since any other would be compiled for the oldest processors.

mod deepening;
mod history;
mod job;
mod move_picker;
mod node;
mod outlook;
#[allow(missing_docs, missing_debug_implementations, reason = "public only through `raw`")]
mod parameters;
mod pruning;
mod push_picker;
mod quiescence;
mod shortcut;
mod table;
mod time;
mod turns;
mod value;
mod worker;

pub(crate) use job::Job;
pub use parameters::{Parameters, Tunable};
pub(crate) use table::Table;
pub(crate) use value::MAX_PLY;
pub(crate) use worker::{Memory, Worker};
