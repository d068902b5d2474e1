//! The `avalanche-chess` program: its arguments, and which module serves each command.

// These macros panic on a closed pipe. See `output`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[cfg(feature = "app")]
mod app;
mod output;
mod position;
mod records;
mod turns;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Avalanche chess: after your own move, you must push one enemy pawn a square toward you.
#[derive(Parser)]
#[command(name = "avalanche-chess", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "app")]
    #[command(flatten)]
    App(app::Command),
    Turns(turns::Turns),
    #[command(flatten)]
    Records(records::Command),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            #[cfg(feature = "app")]
            Command::App(command) => command.run(),
            Command::Turns(command) => command.run(),
            Command::Records(command) => command.run(),
        }
    }
}

fn run_without_arguments() -> Result<()> {
    #[cfg(feature = "app")]
    if app::has_page() {
        return app::open();
    }
    anyhow::bail!("name a command; --help lists them")
}

fn main() -> ExitCode {
    output::exit_code(Arguments::parse().command.map_or_else(run_without_arguments, Command::run))
}
