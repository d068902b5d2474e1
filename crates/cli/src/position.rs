//! The arguments that name a position, and the sentence that says how it stands.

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

    /// Start from this position, in FEN or EPD, instead of the variant's start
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
        if start.is_self_check() {
            output::warning(format_args!(
                "{} is in check and not to move, so has lost by self-check; if the game should go on, the \
                 FEN names the wrong side to move",
                !start.side_to_move()
            ));
        }
        self.play_on(Game::new(start))
    }

    pub fn play_on(&self, mut game: Game) -> Result<Game> {
        if let Some(warning) = game.play_line(self.moves.as_deref().unwrap_or_default())? {
            output::warning(warning);
        }
        Ok(game)
    }
}

/// How the game has ended, or whose turn it is and what they face.
pub fn state(game: &Game) -> String {
    if let Some(outcome) = game.outcome() {
        return format!("The game is over. {outcome} ({}).", outcome.result());
    }
    let position = game.position();
    let check = if position.is_check() { ", in check" } else { "" };
    let choice = position.pending_choice().map(|square| format!(" The pawn on {square} waits for a choice."));
    format!("{} to move{check}.{}", position.side_to_move(), choice.unwrap_or_default())
}
