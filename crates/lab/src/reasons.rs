//! How many of the faults in weak games get a reason.

use std::io::{Write, stdout};

use anyhow::Result;
use avalanche_engine::{Control, Engine};
use avalanche_matches::{progress::Progress, threads::rng_for};
use avalanche_rules::notation::numbered_line;
use avalanche_study::{Budget, Reviewer, raw::DEFAULT_NODES};

use crate::level_game;

#[derive(clap::Args)]
pub struct Options {
    /// How many faults to explain
    #[arg(long, value_name = "N", default_value_t = 200)]
    faults: u64,
    /// Decides the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The nodes of the review
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    nodes: u64,
}

/// Prints each fault, so that the sentences can be read too.
pub fn run(options: &Options) -> Result<()> {
    let (mut engine, control, mut out) = (Engine::new(), Control::new(), stdout());
    let progress = Progress::new(0, options.faults, "faults");
    let (mut faults, mut explained, mut games) = (0, 0, 0);
    while faults < options.faults {
        let mut rng = rng_for(options.seed, games);
        games += 1;
        let game = level_game::play(&mut engine, [rng.u8(1..=4), rng.u8(1..=4)], &mut rng)?;
        let review =
            Reviewer::new(&mut engine, Budget::nodes(options.nodes), &control).review(&game, |_, _| {})?;
        let turns = game.positions().iter().zip(&review.judgements);
        let marked = turns.filter_map(|(position, turn)| Some((position, turn.turn, turn.mistake.as_ref()?)));
        for (position, turn, mistake) in marked.take((options.faults - faults) as usize) {
            faults += 1;
            explained += u64::from(mistake.reason.is_some());
            progress.advance(1, String::new());
            let line = numbered_line(position, &[&[turn], &mistake.refutation[..]].concat())?;
            let reason = mistake.reason.as_ref().map_or("No reason", |reason| reason.text());
            writeln!(out, "{}\n  {} by the {}: {line}", position.fen(), mistake.mark, mistake.blame)?;
            writeln!(out, "  better: {}\n  {reason}", numbered_line(position, &mistake.better)?)?;
        }
    }
    drop(progress);
    Ok(writeln!(out, "{explained} of {faults} faults in {games} games have a reason")?)
}
