//! How often a review names the same decisive turn as a much deeper one.

use anyhow::Result;
use avalanche_engine::{Control, Engine};
use avalanche_matches::{
    progress::Progress,
    threads::{Threads, rng_for},
};
use avalanche_study::{Budget, Decisive, Reviewer, raw::DEFAULT_NODES};
use fastrand::Rng;

use crate::level_game;

#[derive(clap::Args)]
pub struct Options {
    /// How many games to play and review
    #[arg(long, value_name = "N", default_value_t = 40)]
    games: u64,
    /// Leave out the first so many games, as after an interruption
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Decides the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The nodes of the review under test
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    nodes: u64,
    /// How many times as many the deeper review gets
    #[arg(long, value_name = "N", default_value_t = 20)]
    times: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let games = options.games.saturating_sub(options.skip);
    let progress = Progress::new(0, games, "games");
    let verdicts = options.threads.map(games, |number| {
        let (mut engine, control) = (Engine::new(), Control::new());
        let number = number + options.skip;
        let mut rng = rng_for(options.seed, number);
        let levels = levels(&mut rng);
        let game = level_game::play(&mut engine, levels, &mut rng)?;
        let mut decisive = |nodes| {
            let review = Reviewer::new(&mut engine, Budget::nodes(nodes), &control).review(&game, |_, _| {});
            review.map(|review| review.decisive)
        };
        let (usual, deep) =
            (decisive(options.nodes)?, decisive(options.nodes.saturating_mul(options.times))?);
        let (turns, [usual_text, deep_text]) = (game.turns().len(), [usual, deep].map(describe));
        progress.note(&format!(
            "game {}, levels {levels:?}, {turns} turns: {usual_text}; deeper, {deep_text}",
            number + 1
        ));
        progress.advance(1, String::new());
        let agrees = usual.map(|turn| turn.ply) == deep.map(|turn| turn.ply);
        let is_sure = usual.is_none_or(|turn| turn.runner_up.is_none());
        Ok((is_sure, agrees))
    })?;
    let count = |verdict| verdicts.iter().filter(|&&own| own == verdict).count();
    let [sure, unsure] = [true, false].map(|is_sure| (count((is_sure, true)), count((is_sure, false))));
    println!("The same decisive turn in {} of {} games", sure.0 + unsure.0, verdicts.len());
    println!("Where it was sure: {} of {}", sure.0, sure.0 + sure.1);
    println!("Where it said that it was unsure: {} of {}", unsure.0, unsure.0 + unsure.1);
    Ok(())
}

/// Levels 2 to 7 stand in for people, from a beginner to a master.
fn levels(rng: &mut Rng) -> [u8; 2] {
    let weaker = rng.u8(2..=6);
    let mut levels = [weaker, weaker + rng.u8(0..=1)];
    rng.shuffle(&mut levels);
    levels
}

fn describe(decisive: Option<Decisive>) -> String {
    match decisive.map(|turn| (turn.ply, turn.runner_up)) {
        Some((ply, Some(other))) => format!("ply {ply} or perhaps {other}"),
        Some((ply, None)) => format!("ply {ply}"),
        None => "no mark".into(),
    }
}
