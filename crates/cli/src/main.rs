//! The `avalanche-chess` program: its arguments, and which module serves each command.

// These macros panic on a closed pipe. See `output`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod analyse;
mod bench;
#[cfg(feature = "app")]
mod bot;
mod completions;
mod data_folder;
mod diagram;
mod endings;
mod engine_match;
mod lines;
mod manual;
mod output;
mod perft;
mod play;
mod position;
mod records;
mod search;
#[cfg(feature = "app")]
mod serve;
mod show;
mod solve;
mod turns;
mod uci;

use std::{panic, process::ExitCode, thread};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
With no command it opens the app in your browser, or plays in the terminal if it was built without
the app. A turn is a move, a slash, and the square where the pushed pawn lands: e4/f6.

Examples:
  avalanche-chess play --level 1
  avalanche-chess analyse --moves \"1. e4/f6 Nh6/a3\"
  avalanche-chess check games.pgn
  avalanche-chess help play";

/// Avalanche chess: after your own move, you must push one enemy pawn a square toward you.
#[derive(Parser)]
#[command(name = "avalanche-chess", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "app")]
    #[command(flatten)]
    Serve(serve::Command),
    #[cfg(feature = "app")]
    Bot(bot::Bot),
    Play(play::Play),
    Show(show::Show),
    Turns(turns::Turns),
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    Solve(solve::Solve),
    Endings(endings::Endings),
    #[command(flatten)]
    Records(records::Command),
    Uci(uci::Uci),
    Match(engine_match::Match),
    Perft(perft::Perft),
    Bench(bench::Bench),
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            #[cfg(feature = "app")]
            Command::Serve(command) => command.run(),
            #[cfg(feature = "app")]
            Command::Bot(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Turns(command) => command.run(),
            Command::Analyse(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Endings(command) => command.run(),
            Command::Records(command) => command.run(),
            Command::Uci(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Completions(command) => command.run(Arguments::command()),
            Command::Manual(command) => command.run(Arguments::command()),
        }
    }
}

fn run_without_arguments() -> Result<()> {
    #[cfg(feature = "app")]
    if serve::has_page() {
        return serve::open();
    } else {
        let cause = avalanche_web::why_no_page().unwrap_or_default();
        output::note(format_args!("This build has no page, so the game is in the terminal: {cause}."));
    }
    play::Play::default().run()
}

fn run() -> Result<()> {
    let arguments = Arguments::try_parse().unwrap_or_else(|usage| output::exit_with_usage(usage));
    arguments.command.map_or_else(run_without_arguments, Command::run)
}

/// Windows gives the main thread 1 MB of stack, and a deep search may need more.
fn run_on_a_large_stack() -> Result<()> {
    let running = thread::Builder::new().stack_size(avalanche_engine::STACK_BYTES).spawn(run)?;
    running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}

fn main() -> ExitCode {
    output::exit_code(if cfg!(windows) { run_on_a_large_stack() } else { run() })
}
