//! The commands that read game records.

mod check;
mod convert;
mod destination;
mod input;
mod review;

use anyhow::Result;
use clap::Subcommand;

pub use self::input::reader;

#[derive(Subcommand)]
pub enum Command {
    Check(check::Check),
    Convert(convert::Convert),
    Review(review::Review),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Check(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Review(command) => command.run(),
        }
    }
}
