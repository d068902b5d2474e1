//! `show`: the board and its state.

use std::io::Write;

use anyhow::Result;
use avalanche_records::Summary;
use avalanche_rules::{Color, Game, notation::numbered_line};
use clap::Args;

use crate::{
    diagram::Diagram,
    output,
    position::{self, PositionArguments},
};

/// Show a position: the board, whose turn it is, and how the game stands
#[derive(Args)]
#[command(after_help = "\
Without colour, White's pieces are capitals, [ ] marks the last move, ( ) the last push, and ! ! a
king in check.

Examples:
  avalanche-chess show --moves \"1. e4/f6 Nh6/a3 2. Qh5/b6+\"
  avalanche-chess show --fen \"4k3/7p/8/8/5p2/8/4K3/1N6 w\" --json")]
pub struct Show {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Show the board from Black's side
    #[arg(long)]
    flip: bool,

    /// Draw the pieces of a coloured board as letters, for a font with no chess symbols
    #[arg(long)]
    letters: bool,

    #[command(flatten)]
    position: PositionArguments,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        if self.json { write_json(&game) } else { self.write_text(&game) }
    }

    fn write_text(&self, game: &Game) -> Result<()> {
        let mut out = output::stdout();
        let bottom = if self.flip { Color::Black } else { Color::White };
        for line in Diagram::of_game(game).seen_by(bottom).lines(self.letters) {
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out, "\n{}", position::state(game))?;
        writeln!(out, "Variant  {}", game.start().variant())?;
        if !game.turns().is_empty() {
            writeln!(out, "Turns    {}", numbered_line(game.start(), game.turns())?)?;
        }
        Ok(writeln!(out, "FEN      {}", game.position().fen())?)
    }
}

fn write_json(game: &Game) -> Result<()> {
    Ok(writeln!(output::stdout(), "{}", serde_json::to_string(&Summary::from(game))?)?)
}
