//! `convert`: writes records as clean PGN.

use anyhow::Result;
use clap::Args;

use super::{destination::Destination, input::Input};
use crate::output::{self, counted};

/// Write game records as clean PGN
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess convert pasted.txt
  avalanche-chess convert old.pgn mail.txt --output clean.pgn")]
pub struct Convert {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    destination: Destination,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let mut writer = self.destination.open()?;
        let counts = self.input.for_each(|entry| {
            entry.report();
            Ok(entry.game.map_or(Ok(()), |reading| writer.write(&reading.record))?)
        })?;
        writer.finish()?;
        if counts.bad > 0 {
            output::note(format_args!("{} written, {} left out", counted(counts.good, "game"), counts.bad));
        }
        counts.into_result()
    }
}
