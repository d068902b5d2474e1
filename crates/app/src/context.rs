//! What a shell lends to work that searches.

use avalanche_engine::{Control, Engine};

use crate::Result;

/// A request that has been checked, and waits for an engine. It returns its last answer.
pub type Task<T> = Box<dyn FnOnce(Context<T>) -> Result<T> + Send>;

pub struct Context<'a, T> {
    pub engine: &'a mut Engine,
    pub control: &'a Control,
    pub seed: u64,
    /// The time by which players' clocks run, in milliseconds.
    pub now: &'a dyn Fn() -> u64,
    /// Takes each answer before the last.
    pub report: &'a dyn Fn(T),
}
