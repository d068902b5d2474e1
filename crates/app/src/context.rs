//! What a shell lends to work that searches.

use std::time::Duration;

use avalanche_engine::{Control, Engine, Limits, Score};
use avalanche_rules::{Game, Turn};

use crate::{Error, Result};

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

impl<T> Context<'_, T> {
    /// The best of these turns, or of all if there are none.
    pub fn best_of(&mut self, game: &Game, turns: Vec<Turn>, time: Duration) -> Result<(Turn, Score)> {
        let mut limits = Limits::default();
        (limits.time, limits.turns) = (Some(time), turns);
        let report = self.engine.search(game, &limits, self.control, |_| {});
        report.best().zip(report.score()).ok_or_else(Error::stopped)
    }
}
