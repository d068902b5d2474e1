//! `turns`: every legal turn.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::{output, position::PositionArguments};

/// List every legal turn, one a line
#[derive(Args)]
pub struct Turns {
    #[command(flatten)]
    position: PositionArguments,
}

impl Turns {
    pub fn run(self) -> Result<()> {
        let mut out = output::stdout();
        for turn in self.position.game()?.position().legal_turns() {
            writeln!(out, "{turn}")?;
        }
        Ok(())
    }
}
