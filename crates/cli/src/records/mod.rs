//! The commands that read game records.

#[cfg(feature = "app")]
mod bulletin;
mod check;
mod convert;
mod destination;
mod input;
mod review;
mod studied;

use anyhow::Result;
use clap::Subcommand;

pub use self::{
    input::{input_name, open_input, reader},
    studied::StudiedPosition,
};

#[derive(Subcommand)]
pub enum Command {
    Check(check::Check),
    Convert(convert::Convert),
    Review(review::Review),
    #[cfg(feature = "app")]
    Bulletin(bulletin::Bulletin),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Check(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Review(command) => command.run(),
            #[cfg(feature = "app")]
            Command::Bulletin(command) => command.run(),
        }
    }
}
