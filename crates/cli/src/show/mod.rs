//! `show`: the board and its state.

mod picture;

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use avalanche_records::Summary;
use avalanche_rules::{Color, Game, notation::numbered_line};
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};

use self::picture::Format;
use crate::{diagram::Diagram, output, position, records::StudiedPosition};

/// Show a position: the board, whose turn it is, and how the game stands
#[derive(Args)]
#[command(after_help = "\
Without colour, White's pieces are capitals, [ ] marks the last move, ( ) the last push, and ! ! a
king in check.

Examples:
  avalanche-chess show --moves \"1. e4/f6 Nh6/a3 2. Qh5/b6+\"
  avalanche-chess show --fen \"4k3/7p/8/8/5p2/8/4K3/1N6 w\" --json
  avalanche-chess show --moves \"1. e4/f6\" --svg diagram.svg
  avalanche-chess show games.pgn --game 3 --at 12 --png diagram.png")]
pub struct Show {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write a diagram, with the last move and push as arrows; with -, print only the diagram
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(|path| Format::Svg.file_name(path)))]
    svg: Option<PathBuf>,

    /// The same as a PNG
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(|path| Format::Png.file_name(path)))]
    png: Option<PathBuf>,

    /// Show the board from Black's side
    #[arg(long)]
    flip: bool,

    /// Draw the pieces of a coloured board as letters, for a font with no chess symbols
    #[arg(long)]
    letters: bool,

    #[command(flatten)]
    position: StudiedPosition,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let files = [(Format::Svg, &self.svg), (Format::Png, &self.png)].into_iter();
        let (printed, saved): (Vec<_>, Vec<_>) = files
            .filter_map(|(format, path)| Some((format, path.as_deref()?)))
            .partition(|&(_, path)| path == Path::new("-"));
        if usize::from(self.json) + printed.len() > 1 {
            let message =
                "--json, --svg - and --png - cannot share standard output: give the diagram a file\n";
            output::exit_with_usage(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        let game = self.position.game()?;
        let bottom = if self.flip { Color::Black } else { Color::White };
        for (format, path) in saved {
            let picture = format.draw(&game, bottom)?;
            format.write(path, &picture).with_context(|| format!("cannot write {}", path.display()))?;
        }
        if let [(format, _)] = printed[..] {
            let (picture, mut out) = (format.draw(&game, bottom)?, io::stdout());
            ensure!(
                format == Format::Svg || !out.is_terminal(),
                "a PNG is not for a terminal: give --png a file"
            );
            return Ok(out.write_all(&picture).and_then(|()| out.flush())?);
        }
        if !self.json {
            return self.write_text(&game, bottom);
        }
        Ok(writeln!(output::stdout(), "{}", serde_json::to_string(&Summary::from(&game))?)?)
    }

    fn write_text(&self, game: &Game, bottom: Color) -> Result<()> {
        let mut out = output::stdout();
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
