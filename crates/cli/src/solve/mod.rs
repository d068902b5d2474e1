//! `solve`: a forced win, or a composed problem.

mod input;
mod problems;
mod progress;
mod win;

use std::time::Duration;

use anyhow::Result;
use avalanche_engine::solve::MAX_MOVES;
use avalanche_problems::DEFAULT_LINES;
use clap::{ArgGroup, Args};

use self::{input::ProblemInput, problems::Problems, win::Win};
use crate::{records::StudiedPosition, search};

/// They are all held until the solution is printed.
const MOST_LINES: usize = 100_000;

/// Prove a forced win, or solve a composed problem
#[derive(Args)]
#[command(group = ArgGroup::new("task").args(["most_moves", "stipulation", "pieces", "problems"]).required(true).multiple(true))]
#[command(after_help = "\
A win in N counts the winner's moves. After the last, the loser is mated or has only turns that lose
by self-check. Nothing is pruned, so a second key (a cook) always shows.

A problem gets its whole solution and a verdict. In it /~ is any push that does not lose.

Examples:
  avalanche-chess solve --in 1 --moves \"1. e3/g6 a6/a3 2. Nc3/g5 a5/h3\"
  avalanche-chess solve --in 2 game.pgn --at 31
  avalanche-chess solve --in 3 --fen \"Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w\" --defences --tries
  avalanche-chess solve --stipulation \"#2\" --fen \"k7/8/2K5/8/8/8/8/2Q5 w\"
  avalanche-chess solve --stipulation \"h#2\" --pieces \"White Kc7 Rc3 Pg4 Black Ka4 Pg5h7\"
  avalanche-chess solve --problems problems.txt")]
pub struct Solve {
    /// The most moves that the win may take
    #[arg(long = "in", value_name = "N", value_parser = search::up_to::<u32>(MAX_MOVES as usize))]
    #[arg(conflicts_with_all = ["ProblemInput", "brief", "lines"])]
    most_moves: Option<u32>,

    /// Give up after this long, as in 30s or 5m; each problem has so much
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// With --in, list each key's defences, with the answer to each
    #[arg(long, conflicts_with = "ProblemInput")]
    defences: bool,

    /// With --in, list the tries: first turns that just one move refutes
    #[arg(long, conflicts_with = "ProblemInput")]
    tries: bool,

    /// Print one JSON object, on a line for each problem
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: ProblemInput,

    /// Leave out the variations, the tries and the set play
    #[arg(long, help_heading = "Problem")]
    brief: bool,

    /// The most lines of a solution
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LINES, value_parser = search::up_to::<usize>(MOST_LINES))]
    #[arg(help_heading = "Problem")]
    lines: usize,

    #[command(flatten)]
    position: StudiedPosition,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let Solve { time, defences, tries, json, brief, lines, .. } = self;
        match self.most_moves {
            Some(most_moves) => Win { most_moves, time, defences, tries, json }.run(self.position.game()?),
            None => Problems { time, brief, lines, json }.run(self.input.read(&self.position)?),
        }
    }
}
