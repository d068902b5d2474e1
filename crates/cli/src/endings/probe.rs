//! `endings probe`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Error, Result, anyhow, bail};
use avalanche_endings::{Prober, Unknown};
use avalanche_rules::{Position, Turn};
use clap::Args;
use serde::Serialize;

use super::folder::{Folder, build_command, with_remedy};
use crate::{lines, output, position::PositionArguments};

/// Give a position's exact result, and that of each turn
#[derive(Args)]
#[command(after_help = "\
A result is for the side to move, and its distance counts the winner's moves.
The tables know neither the fifty-move rule nor castling.

Examples:
  avalanche-chess endings probe --fen \"5R2/8/8/8/8/8/K2p4/4k3 w\"
  avalanche-chess endings probe - --json < positions.fen")]
pub struct Probe {
    /// The position, or - for a FEN on each line of standard input
    #[arg(value_name = "FEN", conflicts_with = "fen")]
    input: Option<String>,

    #[command(flatten)]
    folder: Folder,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArguments,
}

#[derive(Serialize)]
struct Answer {
    fen: String,
    result: &'static str,
    #[serde(rename = "in")]
    distance: Option<u16>,
    best: Vec<String>,
}

type Found = Result<avalanche_endings::Probe, Unknown>;

impl Probe {
    pub fn run(mut self) -> Result<()> {
        let mut prober = Prober::new(self.folder.tables()?);
        match self.input.take() {
            Some(input) if input == "-" => return self.each_line(&mut prober),
            input => self.position.fen = input.or(self.position.fen),
        }
        if self.position.fen.is_none() && self.position.moves.is_none() {
            bail!("give a position: a FEN, or - for a FEN on each line of standard input");
        }
        let position = *self.position.game()?.position();
        let found = look_up(&mut prober, &position)?;
        if self.json {
            write_json(&position, &found)
        } else {
            write_turns(&position, &found, &self.folder.path()?)
        }
    }

    /// A bad line is reported, and the rest are answered.
    fn each_line(&self, prober: &mut Prober) -> Result<()> {
        if self.position.moves.is_some() {
            bail!("--moves needs one position, and - reads many");
        }
        let (mut input, mut number, mut failed) = (io::stdin().lock(), 0, false);
        while let Some(read) = lines::read(&mut input)? {
            let text = read
                .map_err(Error::from)
                .and_then(|bytes| String::from_utf8(bytes).context("it is not UTF-8"));
            let lines = match &text {
                Ok(text) => text.trim_end_matches(['\r', '\n']).split('\r').map(Ok).collect(),
                Err(cause) => vec![Err(anyhow!("{cause}"))],
            };
            for line in lines {
                number += 1;
                match line.and_then(|line| self.answer(prober, line)) {
                    Ok(Some((position, found))) if self.json => write_json(&position, &found)?,
                    Ok(Some((position, found))) => write_line(&position, &found)?,
                    Ok(None) => {}
                    Err(cause) => {
                        failed = true;
                        output::error(format_args!("line {number}: {cause:#}"));
                    }
                }
            }
        }
        if failed { Err(output::Reported.into()) } else { Ok(()) }
    }

    fn answer(&self, prober: &mut Prober, line: &str) -> Result<Option<(Position, Found)>> {
        let fen = line.trim_start_matches('\u{feff}').trim();
        if fen.is_empty() {
            return Ok(None);
        }
        let position = Position::from_fen(fen, self.position.variant).context("bad FEN")?;
        Ok(Some((position, look_up(prober, &position)?)))
    }
}

/// Fails only where a table is refused.
fn look_up(prober: &mut Prober, position: &Position) -> Result<Found> {
    match prober.probe(position) {
        Err(Unknown::Refused(refusal)) => bail!(with_remedy(&refusal)),
        found => Ok(found),
    }
}

fn write_json(position: &Position, found: &Found) -> Result<()> {
    let found = found.as_ref().ok();
    let answer = Answer {
        fen: position.fen(),
        result: found.map_or("unknown", |found| found.value.result()),
        distance: found.and_then(|found| found.value.distance()),
        best: found.iter().flat_map(|found| found.best()).map(|turn| turn.to_string()).collect(),
    };
    Ok(writeln!(output::stdout(), "{}", serde_json::to_string(&answer)?)?)
}

fn written(position: &Position, turns: impl Iterator<Item = Turn>) -> Result<String> {
    Ok(turns.map(|turn| position.write_turn(turn)).collect::<Result<Vec<_>, _>>()?.join(" "))
}

fn write_line(position: &Position, found: &Found) -> Result<()> {
    Ok(match found {
        Ok(found) => {
            writeln!(output::stdout(), "{position}\t{}\t{}", found.value, written(position, found.best())?)
        }
        Err(_) => writeln!(output::stdout(), "{position}\tunknown\t"),
    }?)
}

fn write_turns(position: &Position, found: &Found, folder: &Path) -> Result<()> {
    let mut out = output::stdout();
    let found = match found {
        Ok(found) => found,
        Err(why @ Unknown::Missing(material)) => {
            let command = build_command(*material, Some(folder));
            return Ok(writeln!(out, "The result is unknown: {why}. {command} makes it.")?);
        }
        Err(why) => return Ok(writeln!(out, "The result is unknown: {why}.")?),
    };
    match position.outcome().filter(|_| found.turns.is_empty()) {
        Some(outcome) => writeln!(out, "The game is over: {}. {outcome}.", found.value)?,
        None => writeln!(out, "{} to move: {}", position.side_to_move(), found.value)?,
    }
    for alike in found.turns.chunk_by(|one, other| one.1 == other.1) {
        writeln!(out, "  {:11} {}", alike[0].1, written(position, alike.iter().map(|&(turn, _)| turn))?)?;
    }
    Ok(())
}
