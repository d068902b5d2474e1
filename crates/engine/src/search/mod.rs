//! Alpha-beta search over whole turns, with the move and the push as two decisions.
//!
//! The instruction set is chosen once, at the root. Below it every function is `#[simd]` or
//! `#[inline(always)]`, since any other would be compiled for the oldest processors.

mod deepening;
mod eval;
mod fail_high;
mod history;
mod mate_search;
mod movepick;
mod node;
#[allow(missing_docs, missing_debug_implementations, reason = "public only through `raw`")]
mod parameters;
mod pruning;
mod pushpick;
mod qsearch;
mod root_line;
mod shared;
mod tables;
mod time;
mod transposition;
mod turns;
mod value;
mod worker;

pub use parameters::{Parameters, Tunable};
pub(crate) use shared::{SharedState, StopGuard};
pub(crate) use transposition::TranspositionTable;
pub(crate) use worker::{ThreadData, Worker};
