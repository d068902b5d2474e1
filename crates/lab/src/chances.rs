//! Fits the WDL model: the constants by which the engine normalises its score, and turns it into chances.

use std::{
    collections::BTreeMap,
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use avalanche_engine::{
    Chances, Score,
    raw::{DrawModel, VALUE_OF_ONE},
};

use crate::shard::{self, ScoredGame};

const BIN_WIDTH: i32 = 20;
const LARGEST_SCORE: i32 = 1_000;
/// About 2,400 games.
const TRUSTED_POSITIONS: f64 = 100_000.0;

#[derive(clap::Args)]
pub struct Options {
    /// Shards of the network that is to be fitted, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    data: Vec<PathBuf>,
}

/// By score and by the pieces on the board, how often the side ahead went on to lose, draw and win.
type Results = BTreeMap<(i32, usize), [f64; 3]>;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fit {
    /// The score in the games that should have been +1.00.
    one: i32,
    draw_model: DrawModel,
}

pub fn run(options: &Options) -> Result<()> {
    let mut results = Results::new();
    shard::for_each_game(&options.data, |game| add_game(&game, &mut results))?;
    let positions = results.values().flatten().sum::<f64>();
    ensure!(positions > 0.0, "the shards hold no scores");
    let (Fit { one, draw_model }, mut out) = (fit(&results), stdout());
    writeln!(out, "The constants for the engine's chances.rs, from {positions} positions:")?;
    writeln!(out, "  VALUE_OF_ONE = {}\n  FITTED = {draw_model:?}", VALUE_OF_ONE * one / 100)?;
    if positions < TRUSTED_POSITIONS {
        writeln!(out, "That is too few to trust: play until there are {TRUSTED_POSITIONS}.")?;
    }
    writeln!(out, "\nWith the present constants:\n")?;
    writeln!(out, "| Score in the games | Points expected | Points made |\n| --- | --- | --- |")?;
    for least in [0, 100, 200, 400, 600] {
        let (mut count, mut expected, mut made) = (0.0, 0.0, 0.0);
        for (&(score, _), [losses, draws, wins]) in results.range((least, 0)..(least + 100, 0)) {
            count += losses + draws + wins;
            expected += (losses + draws + wins) * Score::Centipawns(score).expected_points();
            made += wins + draws / 2.0;
        }
        let [from, to] = [least, least + 100].map(Score::Centipawns);
        let [expected, made] = [expected, made].map(|points| 100.0 * points / f64::max(count, 1.0));
        writeln!(out, "| {from} to {to} | {expected:.0}% | {made:.0}% |")?;
    }
    Ok(())
}

fn add_game(game: &ScoredGame, results: &mut Results) {
    // A random turn later in the game would make a score look less telling than it is.
    let last_random = game.turns.iter().rposition(|(_, score)| score.is_none());
    for (ply, (position, _, score)) in game.replay().enumerate() {
        if let Some(Score::Centipawns(score)) = score
            && score.abs() <= LARGEST_SCORE
            && Some(ply) > last_random
        {
            let half_points = game.half_points(position.side_to_move());
            // Seen from the side that is ahead.
            let half_points = if score < 0 { 2 - half_points } else { half_points };
            let bin = score.abs() / BIN_WIDTH * BIN_WIDTH + BIN_WIDTH / 2;
            results.entry((bin, position.board().occupied().len())).or_default()[half_points] += 1.0;
        }
    }
}

impl Fit {
    fn chances(self, score: i32, pieces: usize) -> [f64; 3] {
        let points = Score::Centipawns(score * 100 / self.one).expected_points();
        let Chances { win, draw, loss } = self.draw_model.chances(points, pieces);
        [loss, draw, win]
    }

    /// Of all three results, or of the points alone.
    fn likelihood(self, results: &Results, merge: fn([f64; 3]) -> [f64; 3]) -> f64 {
        let outcomes = results.iter().flat_map(|(&(score, pieces), &counts)| {
            merge(self.chances(score, pieces)).into_iter().zip(merge(counts))
        });
        outcomes.map(|(chance, count)| count * chance.max(f64::MIN_POSITIVE).ln()).sum()
    }
}

/// The scale is fitted to the points alone, so that a poor model of the draws cannot bend it.
fn fit(results: &Results) -> Fit {
    let likeliest = |fits: Vec<Fit>, merge| {
        let scored = fits.into_iter().map(|fit| (fit.likelihood(results, merge), fit));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, fit)| fit)
    };
    let guess = Fit { one: 100, draw_model: DrawModel { most: 0.5, halved_at: 10.0 } };
    let split_draws = |[losses, draws, wins]: [f64; 3]| [losses + draws / 2.0, 0.0, wins + draws / 2.0];
    let scaled =
        likeliest((40..=250).map(|one| Fit { one, ..guess }).collect(), split_draws).unwrap_or(guess);
    let draws = (1..=16).flat_map(|twentieths| {
        (4..=30).map(move |pieces| DrawModel { most: f64::from(twentieths) / 20.0, halved_at: pieces.into() })
    });
    likeliest(draws.map(|draw_model| Fit { draw_model, ..scaled }).collect(), |results| results)
        .unwrap_or(scaled)
}

#[test]
fn the_fit_finds_the_constants_that_made_the_results() {
    let truth = Fit { one: 125, draw_model: DrawModel { most: 0.6, halved_at: 12.0 } };
    let bins = (-8..=8).flat_map(|index| [4, 12, 30].map(|pieces| (100 * index, pieces)));
    assert_eq!(fit(&bins.map(|bin| (bin, truth.chances(bin.0, bin.1))).collect()), truth);
}
