//! `turns`: every legal turn.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::{
    output,
    position::{self, PositionArguments},
};

/// List every legal turn, one a line
#[derive(Args)]
#[command(after_help = "\
Turns that lose by self-check are legal, and are listed. A finished game has none.

Examples:
  avalanche-chess turns --moves \"1. e4/f6\"
  avalanche-chess turns --fen \"4k3/7p/8/8/5p2/8/4K3/1N6 w\" --written")]
pub struct Turns {
    /// Use the written form (Nf3/f6) instead of the coordinate form (g1f3,f7f6)
    #[arg(long)]
    written: bool,

    #[command(flatten)]
    position: PositionArguments,
}

impl Turns {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        if game.outcome().is_some() {
            output::note(position::state(&game));
        }
        let mut turns = game.legal_turns();
        turns.sort_by_cached_key(ToString::to_string);
        let mut out = output::stdout();
        for turn in turns {
            let text = if self.written { game.position().write_turn(turn)? } else { turn.to_string() };
            writeln!(out, "{text}")?;
        }
        Ok(())
    }
}
