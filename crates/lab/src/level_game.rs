//! A game between two of the engine's levels, which stand in for people.

use anyhow::{Context, Result};
use avalanche_engine::{Control, Engine, Level, Limits};
use avalanche_matches::openings;
use avalanche_rules::{Game, Variant};
use fastrand::Rng;

/// `levels` are White's and Black's.
pub fn play(engine: &mut Engine, levels: [u8; 2], rng: &mut Rng) -> Result<Game> {
    let mut game = Game::new(openings::start(Variant::STANDARD, rng));
    engine.clear();
    while game.outcome().is_none() {
        let mut limits = Limits::default();
        limits.level = Level::new(levels[game.turns().len() % 2]).context("there is no such level")?;
        limits.seed = rng.u64(..);
        let report = engine.search(&game, &limits, &Control::new(), |_| {});
        game.play(report.best().context("the engine found no turn")?)?;
    }
    Ok(game)
}
