//! The commands of a club's host.

use std::io::Write;

use anyhow::{Result, anyhow};
use avalanche_server::raw::{Order, give_order};
use clap::{Args, Subcommand};

use crate::{data_folder::DataFolder, output};

/// Look after a club's accounts, whether or not its server runs
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess host reports
  avalanche-chess host reset-password Ada --data /var/lib/avalanche-chess
  avalanche-chess host close-account Cheat
  avalanche-chess host undo-ratings Cheat")]
pub struct Host {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(Subcommand)]
enum Command {
    /// Make an account, even where sign-ups are closed, and print its password
    AddAccount {
        name: String,
        /// Mark it as a bot's
        #[arg(long)]
        bot: bool,
    },
    /// End an account's sessions, and print a new password for it
    ResetPassword { name: String },
    /// Lock an account out, and make it give up its games in play
    CloseAccount { name: String },
    /// Let a closed account in again
    ReopenAccount { name: String },
    /// Take back what an account's rated games did to every rating
    UndoRatings { name: String },
    /// List what players have reported
    Reports,
    /// Remove a report from that list
    DismissReport { number: u32 },
}

impl Host {
    pub fn run(self) -> Result<()> {
        let order = match self.command {
            Command::AddAccount { name, bot } => Order::AddAccount { name, bot },
            Command::ResetPassword { name } => Order::ResetPassword { name },
            Command::CloseAccount { name } => Order::CloseAccount { name },
            Command::ReopenAccount { name } => Order::ReopenAccount { name },
            Command::UndoRatings { name } => Order::UndoRatings { name },
            Command::Reports => Order::Reports,
            Command::DismissReport { number } => Order::DismissReport { number },
        };
        let lines = give_order(&self.data.resolve()?, &order).map_err(|cause| anyhow!("{cause}"))?;
        Ok(lines.iter().try_for_each(|line| writeln!(output::stdout(), "{}", output::safe(line)))?)
    }
}
