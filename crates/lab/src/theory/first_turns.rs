//! White's best first turns, by the book's scores.

use std::{iter, path::PathBuf};

use anyhow::{Context, Result};
use avalanche_rules::{Turn, Variant, notation::numbered_line};

use super::markdown::print_table;
use crate::book::tree::Tree;

const SHOWN_TURNS: usize = 6;

#[derive(clap::Args)]
pub struct Options {
    /// The folder of `book grow`
    #[arg(long, value_name = "DIR")]
    book: PathBuf,
    /// One of the four fixed starts
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many of the best turns to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    best: usize,
    /// List this turn too. It may be repeated
    #[arg(long, value_name = "TURN")]
    first: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let tree = Tree::read_grown(&options.book, options.variant)?;
    let start = tree.start;
    let ranked = tree.node(&start).context("the book is empty")?.ranked();
    let mut asked = Vec::new();
    for text in &options.first {
        let turn = start.parse_turn(text).with_context(|| format!("--first {text}"))?;
        let place = ranked.iter().position(|branch| branch.turn == turn);
        asked.push(place.with_context(|| format!("the book has no score for {text} yet"))?);
    }
    let mut rows = Vec::new();
    for (place, &branch) in ranked.iter().enumerate() {
        if place < options.best || asked.contains(&place) {
            let line = iter::successors(Some(branch), |branch| tree.below(branch)?.ranked().first().copied());
            let line: Vec<Turn> = line.take(SHOWN_TURNS).map(|branch| branch.turn).collect();
            rows.push(vec![
                (1 + ranked.partition_point(|other| other.score > branch.score)).to_string(),
                format!("`{}`", start.write_turn(branch.turn)?),
                branch.score.to_string(),
                format!("`{}`", numbered_line(&start, &line)?),
                tree.size_from(&start.play(branch.turn)?).to_string(),
            ]);
        }
    }
    let rank = format!("Rank of {}", ranked.len());
    print_table(&[&rank, "Turn", "Score", "Best play", "Positions searched"], &rows)
}
