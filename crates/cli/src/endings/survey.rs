//! `endings check` and `endings stats`, which go through every position of a table.

use std::io::Write;

use anyhow::{Result, ensure};
use avalanche_endings::{Material, Shares, Tables, census, check};
use avalanche_rules::Color;
use clap::{Args, Subcommand};

use super::{build::Threads, folder::Folder};
use crate::output;

#[derive(Subcommand)]
pub enum Command {
    /// Check every position of some tables against its turns, by the rules
    #[command(after_help = "Examples:
  avalanche-chess endings check
  avalanche-chess endings check KRPvKR --dir tables")]
    Check(Survey),
    /// Count the positions won, drawn and lost in some tables, and find the longest win
    #[command(after_help = "\
The shares are those of the side to move. White has the first men of the table's name.

Example:
  avalanche-chess endings stats KPvK KQvKP")]
    Stats(Survey),
}

#[derive(Args)]
pub struct Survey {
    /// The men of each table, as in KRvKB [default: all in the folder]
    material: Vec<Material>,

    #[command(flatten)]
    folder: Folder,

    #[command(flatten)]
    threads: Threads,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Check(survey) => survey.each(|tables, material, threads| {
                Ok(format!("{material:7} is right in all {} positions", check(tables, material, threads)?))
            }),
            Command::Stats(survey) => survey.each(|tables, material, threads| {
                let census = census(tables, material, threads)?;
                Ok(Color::ALL.map(|side| row(material, side, census.to_move(side))).join("\n"))
            }),
        }
    }
}

impl Survey {
    /// A table that fails is reported, and the rest go on.
    fn each(mut self, tell: impl Fn(&Tables, Material, usize) -> Result<String>) -> Result<()> {
        let (tables, folder, mut failed) = (self.folder.tables()?, self.folder.path()?, false);
        if self.material.is_empty() {
            self.material = tables.materials().collect();
        }
        ensure!(
            !self.material.is_empty(),
            "{} holds no tables: `endings build` makes them",
            folder.display()
        );
        for &material in &self.material {
            match material.needs_table().then(|| tell(&tables, material, self.threads.count())) {
                Some(Ok(text)) => writeln!(output::stdout(), "{text}")?,
                None => writeln!(output::stdout(), "{material:7} is always drawn, and needs no table")?,
                Some(Err(cause)) => {
                    failed = true;
                    output::error(format_args!("{material}: {cause}"));
                }
            }
        }
        if failed { Err(output::Reported.into()) } else { Ok(()) }
    }
}

fn row(material: Material, side: Color, shares: &Shares) -> String {
    let [won, drawn, lost] =
        [shares.won, shares.drawn, shares.lost].map(|count| 100.0 * count as f64 / shares.positions() as f64);
    let longest = shares.longest.map(|(moves, position)| format!("  longest {moves:3}  {}", position.epd()));
    format!(
        "{material:7} {side} won {won:7.3}%  drawn {drawn:7.3}%  lost {lost:7.3}%{}",
        longest.unwrap_or_default()
    )
}
