//! `endings`: making the endgame tables, and asking them.

mod build;
mod folder;
mod probe;
mod survey;

use anyhow::Result;
use clap::{Args, Subcommand};

pub use self::folder::{EngineTables, warn_of_refused};

/// Make endgame tables, and look up the exact result of a position of up to five men
#[derive(Args)]
#[command(after_help = "\
The app, and analyse, review and play, use the tables in the usual folder without being told.

Examples:
  avalanche-chess endings build
  avalanche-chess endings probe --fen \"K7/7Q/8/8/8/3p4/4k3/8 w\"")]
pub struct Endings {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Probe(probe::Probe),
    #[command(flatten)]
    Survey(survey::Command),
}

impl Endings {
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Build(command) => command.run(),
            Command::Probe(command) => command.run(),
            Command::Survey(command) => command.run(),
        }
    }
}
