//! What a player does.

use std::time::Duration;

use anyhow::Result;
use avalanche_engine::Score;
use avalanche_rules::{Game, Turn, Variant};

use crate::time_control::TimeControl;

/// What a player is asked to do.
pub struct Request<'a> {
    pub game: &'a Game,
    pub tc: TimeControl,
    /// White's and Black's time left, where the time control is a clock.
    pub clocks: [Duration; 2],
}

pub trait Player {
    fn new_game(&mut self, variant: Variant, seed: u64) -> Result<()>;

    /// An error forfeits the game.
    fn think(&mut self, request: &Request) -> Result<(Turn, Option<Score>)>;
}
