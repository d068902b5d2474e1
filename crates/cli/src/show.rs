//! `show`: the board and its state.

use std::{
    fs::{self, File},
    io::{Read, Write},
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
  avalanche-chess show --fen \"4k3/7p/8/8/5p2/8/4K3/1N6 w\" --json
  avalanche-chess show --moves \"1. e4/f6\" --svg diagram.svg")]
pub struct Show {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also write a diagram, with the last move and push as arrows; with -, print only the diagram
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(svg_name))]
    svg: Option<PathBuf>,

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
        if self.json && self.svg.as_deref() == Some(Path::new("-")) {
            let message = "--json and --svg - cannot share standard output: give --svg a file\n";
            output::exit_with_usage(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        let game = self.position.game()?;
        if let Some(path) = &self.svg {
            let svg = svg(&game, self.bottom())?;
            if path == Path::new("-") {
                return Ok(output::stdout().write_all(svg.as_bytes())?);
            }
            write_svg(path, &svg).with_context(|| format!("cannot write {}", path.display()))?;
        }
        if self.json { write_json(&game) } else { self.write_text(&game) }
    }

    fn bottom(&self) -> Color {
        if self.flip { Color::Black } else { Color::White }
    }

    fn write_text(&self, game: &Game) -> Result<()> {
        let mut out = output::stdout();
        for line in Diagram::of_game(game).seen_by(self.bottom()).lines(self.letters) {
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

fn svg_name(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_svg = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(path) } else { Err("the diagram is SVG, so end the name in .svg") }
}

/// Replaces only a file that is empty or an SVG.
fn write_svg(path: &Path, svg: &str) -> Result<()> {
    if path.exists() {
        ensure!(path.is_file(), "it is not an ordinary file");
        let mut start = Vec::new();
        File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
        let is_replaceable = start.is_empty() || is_svg(&String::from_utf8_lossy(&start));
        ensure!(is_replaceable, "it exists and is not an SVG, so it is left as it is");
    }
    Ok(fs::write(path, svg)?)
}

/// Whether the first element, after any declarations and comments, is `svg`.
fn is_svg(text: &str) -> bool {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while rest.starts_with("<?") || rest.starts_with("<!") {
        let end = if rest.starts_with("<!--") { "-->" } else { ">" };
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest.starts_with("<svg")
}

fn write_json(game: &Game) -> Result<()> {
    Ok(writeln!(output::stdout(), "{}", serde_json::to_string(&Summary::from(game))?)?)
}

#[cfg(feature = "app")]
#[allow(clippy::unnecessary_wraps, reason = "it fails in a build without the app")]
fn svg(game: &Game, bottom: Color) -> Result<String> {
    Ok(avalanche_web::Diagram::of_game(game).seen_by(bottom).to_string())
}

#[cfg(not(feature = "app"))]
fn svg(_: &Game, _: Color) -> Result<String> {
    anyhow::bail!("this build has no diagrams: install it without --no-default-features")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_svg_or_an_empty_file_is_replaced() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("board.svg");
        for (old, is_replaced) in [
            ("", true),
            ("<svg/>", true),
            ("\u{feff}<?xml version=\"1.0\"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg/>", true),
            ("1. e4/f6 {<svg/>} *", false),
            ("<!DOCTYPE html><html><svg/></html>", false),
            ("<!-- <svg/>", false),
        ] {
            fs::write(&path, old).unwrap();
            assert_eq!(write_svg(&path, "new").is_ok(), is_replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "new" } else { old });
        }
    }
}
