//! The problems that the arguments give.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use avalanche_problems::{Defaults, MAX_FILE_BYTES, Problem, Stipulation, TooLarge, read};
use avalanche_rules::raw::split_epd;
use clap::Args;

use crate::{
    records::{StudiedPosition, input_name, open_input},
    search,
};

const MOST_INTENDED: usize = 1_000;

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemInput {
    /// #N, =N, s#N, s=N, h#N or h=N; help play may have a half move, as in h#2.5
    #[arg(long, value_name = "S")]
    stipulation: Option<Stipulation>,

    /// The position as a list, as in "White Kc6 Qc1 Sb1 Black Ka8 Pa7h7"
    #[arg(long, value_name = "LIST", conflicts_with_all = ["file", "fen", "moves"])]
    pieces: Option<String>,

    /// Solve a twin too, as in "move c6 b6", "add black Pa7" or "remove c1"; it may be repeated
    #[arg(long, value_name = "CHANGES", allow_hyphen_values = true)]
    twin: Vec<String>,

    /// How many solutions are intended [default: 1]
    #[arg(long, value_name = "N", value_parser = search::up_to::<usize>(MOST_INTENDED))]
    solutions: Option<usize>,

    /// Solve every problem in this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "fen", "moves", "pieces", "twin", "solutions"])]
    problems: Option<PathBuf>,
}

impl ProblemInput {
    /// A fault is a whole message, with its place.
    pub fn read(&self, position: &StudiedPosition) -> Result<Vec<Result<Problem, String>>> {
        let defaults = Defaults { variant: position.variant(), stipulation: self.stipulation };
        let Some(path) = &self.problems else { return self.read_arguments(position, defaults) };
        let name = input_name(path);
        let problems = read(&text_of(path).context(name.clone())?, defaults);
        ensure!(!problems.is_empty(), "{name} holds no problem");
        let placed = problems
            .into_iter()
            .map(|problem| problem.map_err(|error| format!("{name}:{}: {}", error.line, error.cause)));
        Ok(placed.collect())
    }

    /// They are read as a file would have them.
    fn read_arguments(
        &self,
        position: &StudiedPosition,
        defaults: Defaults,
    ) -> Result<Vec<Result<Problem, String>>> {
        let mut text = match (&self.pieces, position.lone_fen()) {
            (Some(pieces), _) => pieces.clone(),
            (None, Some(fen)) => format!("Forsyth {}", split_epd(fen).0),
            (None, None) => {
                let position = *position.game()?.position();
                format!("{position}\nVariant {}", position.variant())
            }
        };
        text.truncate(text.trim_end().len());
        text.extend(self.solutions.map(|number| format!("\nSolutions {number}")));
        text.extend(self.twin.iter().map(|twin| format!("\nTwin {twin}")));
        let problems = read(&text, defaults);
        let first = problems.first().context("the list of pieces is empty")?;
        if let (Ok(Problem { stipulation: listed, .. }), Some(asked)) = (first, self.stipulation) {
            ensure!(*listed == asked, "the list of pieces asks for {listed}, and --stipulation for {asked}");
        }
        Ok(problems.into_iter().map(|problem| problem.map_err(|error| error.cause)).collect())
    }
}

fn text_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open_input(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, TooLarge);
    Ok(avalanche_records::decode(bytes))
}
