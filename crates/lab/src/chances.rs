//! Fits the two constants by which the engine turns a score into chances.

use std::{
    collections::BTreeMap,
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use avalanche_engine::Score;

use crate::shard;

const BIN_WIDTH: i32 = 20;
const LARGEST_SCORE: i32 = 1_000;

#[derive(clap::Args)]
pub struct Options {
    /// Shards, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    data: Vec<PathBuf>,
}

/// By score, how often the side to move went on to lose, draw and win.
type Results = BTreeMap<i32, [f64; 3]>;

pub fn run(options: &Options) -> Result<()> {
    let mut results = Results::new();
    for path in shard::find(&options.data)? {
        for game in shard::read(&path)? {
            // A random turn later in the game would make a score look less telling than it is.
            for (ply, (_, score)) in
                game.turns.iter().enumerate().rev().take_while(|(_, (_, score))| score.is_some())
            {
                if let Some(Score::Centipawns(score)) = *score
                    && score.abs() <= LARGEST_SCORE
                {
                    let mover =
                        if ply % 2 == 0 { game.start.side_to_move() } else { !game.start.side_to_move() };
                    let half_points =
                        game.result.winner().map_or(1, |winner| 2 * usize::from(winner == mover));
                    results.entry(score.div_euclid(BIN_WIDTH) * BIN_WIDTH + BIN_WIDTH / 2).or_default()
                        [half_points] += 1.0;
                }
            }
        }
    }
    ensure!(!results.is_empty(), "the shards hold no scores");
    let ((even_odds, spread), positions) = (fit(&results), results.values().flatten().sum::<f64>());
    Ok(writeln!(
        stdout(),
        "even odds of winning at {even_odds}, spread {spread}, from {positions} positions"
    )?)
}

/// The likeliest pair of whole numbers.
fn fit(results: &Results) -> (i32, i32) {
    let likelihood = |even_odds: i32, spread: i32| -> f64 {
        let winning = |score: i32| 1.0 / (1.0 + (f64::from(even_odds - score) / f64::from(spread)).exp());
        let terms = results.iter().map(|(&score, [losses, draws, wins])| {
            let (win, loss) = (winning(score), winning(-score));
            wins * win.ln() + losses * loss.ln() + draws * (1.0 - win - loss).max(f64::MIN_POSITIVE).ln()
        });
        terms.sum()
    };
    let pairs = (1..=150).flat_map(|even_odds| (10..=100).map(move |fifths| (even_odds, 5 * fifths)));
    let scored = pairs.map(|pair| (likelihood(pair.0, pair.1), pair));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or((0, 0), |(_, pair)| pair)
}

#[test]
fn the_fit_finds_the_constants_that_made_the_results() {
    let winning = |score: i32| 1.0 / (1.0 + (f64::from(33 - score) / 180.0).exp());
    let results = (-8..=8)
        .map(|step| 100 * step)
        .map(|score| (score, [winning(-score), 1.0 - winning(score) - winning(-score), winning(score)]));
    assert_eq!(fit(&results.collect()), (33, 180));
}
