//! The tables of docs/endings.md: each material's results, and how often each maxim fails.

use std::path::PathBuf;

use anyhow::Result;
use avalanche_endings::{Material, Shares, Tables, Unknown, census, survey};
use avalanche_matches::threads::Threads;
use avalanche_rules::{Color, Position};

use super::{
    markdown::print_table,
    maxims::{MAXIMS, Maxim},
};
use crate::files;

#[derive(clap::Args)]
pub struct Options {
    /// The folder of the endgame tables
    folder: PathBuf,
    /// Give up to this many of each maxim's exceptions
    #[arg(long, value_name = "N", default_value_t = 1)]
    examples: usize,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Trial {
    covered: u64,
    failed: u64,
    exceptions: Vec<Position>,
}

pub fn run(options: &Options) -> Result<()> {
    let (tables, threads) = (files::endgame_tables(Some(&options.folder))?, options.threads.count());
    let mut rows = Vec::new();
    for material in tables.materials() {
        let census = census(&tables, material, threads)?;
        let sides = Color::ALL.map(|side| cells(census.to_move(side)));
        rows.push([vec![material.to_string()], sides.concat()].concat());
    }
    let side = |won| [won, "Drawn", "Lost", "Longest win"];
    print_table(
        &[&["Material"][..], &side("White to move: won"), &side("Black to move: won")].concat(),
        &rows,
    )?;

    let mut rows = Vec::new();
    for maxim in MAXIMS {
        let material = maxim.material.parse()?;
        if tables.has(material) {
            let Trial { covered, failed, exceptions } = trial(&tables, maxim, material, threads)?;
            let step = exceptions.len().div_ceil(options.examples.max(1)).max(1);
            let examples = exceptions.iter().skip(step / 2).step_by(step).take(options.examples);
            let examples: Vec<String> =
                examples.map(|found| format!("`{}`", found.epd().replace(" - -", ""))).collect();
            let failed =
                if failed > 0 { format!("{failed} ({})", percent(failed, covered)) } else { "0".into() };
            rows.push(vec![
                maxim.number.into(),
                material.to_string(),
                covered.to_string(),
                failed,
                examples.join(" "),
            ]);
        }
    }
    print_table(&["Rule", "Material", "Positions", "Exceptions", "For example"], &rows)
}

fn trial(tables: &Tables, maxim: &Maxim, material: Material, threads: usize) -> Result<Trial> {
    let parts = survey(tables, material, threads, |part: &mut Trial, prober, position, weight| {
        if let Some(holds) = maxim.holds(position, prober.value(position)?) {
            part.covered += weight;
            part.failed += if holds { 0 } else { weight };
            part.exceptions.extend((!holds).then_some(*position));
        }
        Ok::<(), Unknown>(())
    })?;
    let mut whole = Trial::default();
    for part in parts {
        (whole.covered, whole.failed) = (whole.covered + part.covered, whole.failed + part.failed);
        whole.exceptions.extend(part.exceptions);
    }
    whole.exceptions.sort_by_cached_key(Position::epd);
    Ok(whole)
}

fn cells(shares: &Shares) -> Vec<String> {
    let counts = [shares.won, shares.drawn, shares.lost].map(|count| percent(count, shares.positions()));
    counts.into_iter().chain([shares.longest.map_or(String::new(), |(moves, _)| moves.to_string())]).collect()
}

/// Only none and all are written as 0 and 100.
fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0".into(),
        _ if part == whole => "100%".into(),
        ..0.05 => "<0.1%".into(),
        99.95.. => ">99.9%".into(),
        share => format!("{share:.1}%"),
    }
}
