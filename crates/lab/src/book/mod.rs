//! Making the opening book: first its scores by search, and then its file, with the results of games.

mod grow;
mod traps;
pub mod tree;
mod write;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search the opening positions that good play would reach, and keep the scores
    Grow(grow::Options),
    /// Write the file that the program embeds, from those scores and from the games of `theory games`
    Write(write::Options),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Grow(options) => grow::run(options),
        Command::Write(options) => write::run(options),
    }
}
