//! The arguments that name a position.

use anyhow::{Context, Result};
use avalanche_rules::{Game, Position, Variant};
use clap::Args;

use crate::output;

/// A start, and the turns played from it.
#[derive(Args, Default)]
#[command(next_help_heading = "Position")]
pub struct PositionArguments {
    /// standard, balanced, reversed, balanced-reversed, 960 or balanced-960; add -no-ep to play without
    /// en passant
    #[arg(long, default_value_t)]
    pub variant: Variant,

    /// Start from this position instead of the variant's start
    #[arg(long)]
    pub fen: Option<String>,

    /// Play these turns first, as in "1. e4/f6 Nh6/a3" or "e2e4,f7f6 g8h6,a2a3"
    #[arg(long, value_name = "TURNS")]
    pub moves: Option<String>,
}

impl PositionArguments {
    /// The game that the arguments describe.
    pub fn game(&self) -> Result<Game> {
        let start = match &self.fen {
            Some(fen) => Position::from_fen(fen, self.variant).context("bad FEN")?,
            None => Position::start(self.variant),
        };
        let mut game = Game::new(start);
        if let Some(warning) = game.play_line(self.moves.as_deref().unwrap_or_default())? {
            output::warning(warning);
        }
        Ok(game)
    }
}
