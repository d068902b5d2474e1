//! `check`: reads records, and reports each game.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use avalanche_records::{Note, Reading, Summary, Warning};
use clap::Args;
use serde::Serialize;

use super::input::{Entry, Input, players};
use crate::output::{self, counted};

/// Read game records, and report each game
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess check games.pgn
  avalanche-chess check --variant reversed --json games.txt")]
pub struct Check {
    #[command(flatten)]
    input: Input,

    /// Print one JSON object a line for each game, bad games included
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonGame {
    #[serde(flatten)]
    summary: Summary,
    warnings: Vec<Note>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let is_watched = io::stdout().is_terminal();
        let mut stdout = BufWriter::with_capacity(64 << 10, io::stdout().lock());
        let counts = self.input.for_each(|entry| {
            if self.json {
                write_json(&mut stdout, &entry)?;
            } else if let Ok(reading) = &entry.game {
                let line = format!("{}: {}", entry.place(reading.line), describe(reading));
                writeln!(stdout, "{}", output::safe(line))?;
            }
            if is_watched {
                stdout.flush()?;
            }
            entry.report();
            Ok(())
        })?;
        stdout.flush()?;
        if !self.json && counts.good + counts.bad > 1 {
            output::note(format_args!("{} read, {} refused", counted(counts.good, "game"), counts.bad));
        }
        counts.into_result()
    }
}

fn write_json(stdout: &mut impl Write, entry: &Entry) -> Result<()> {
    let game = match &entry.game {
        Ok(reading) => JsonGame {
            summary: Summary::from(&reading.record),
            warnings: reading.warnings.iter().map(Warning::note).collect(),
        },
        Err(error) => {
            let Some(record) = error.record() else { return Ok(()) };
            let mut summary = Summary::from(record);
            summary.error = Some(error.note());
            JsonGame { summary, warnings: Vec::new() }
        }
    };
    serde_json::to_writer(&mut *stdout, &game)?;
    Ok(writeln!(stdout)?)
}

fn describe(reading: &Reading) -> String {
    let record = &reading.record;
    let ending = match (record.outcome(), record.result()) {
        (Some(outcome), _) => format!("{} ({outcome})", outcome.result()),
        (None, Some(result)) => result.to_string(),
        (None, None) => "unfinished".into(),
    };
    let players = players(reading).map(|players| players + ", ").unwrap_or_default();
    format!("{players}{}, {}, {ending}", record.variant(), counted(record.turns().count() as u64, "turn"))
}
