//! The tools that make the engine, so that anyone can make it again.

mod book;
mod chances;
mod constants;
mod endgames;
mod files;
mod level_game;
mod matches;
mod multi_pv;
mod player;
mod puzzles;
mod reasons;
mod reviews;
mod selfplay;
mod shard;
mod theory;
mod train;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// The tools that make the Avalanche chess engine.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Generate data: play the engine against itself, and keep the games as shards to train on
    Selfplay(selfplay::Options),
    /// Train an NNUE on shards
    Train(train::Options),
    /// Write a network that only counts material, to start again from nothing
    Material(train::MaterialOptions),
    /// Play two engines or two settings against each other, for an Elo or an SPRT
    Match(matches::Options),
    /// Tune the search's constants by SPSA
    Tune(tune::Options),
    /// Fit the WDL model: the chances of a win, a draw and a loss, for the scores in shards
    Chances(chances::Options),
    /// Measure how often a review names the same decisive turn as a much deeper one
    Reviews(reviews::Options),
    /// Measure how many of the faults in weak games get a reason, and print each
    Reasons(reasons::Options),
    /// Make the opening book
    #[command(subcommand)]
    Book(book::Command),
    /// Measure the game itself: White's advantage, the pieces' values and the shortest games
    #[command(subcommand)]
    Theory(theory::Command),
    /// Make the puzzles, and prove them again
    #[command(subcommand)]
    Puzzles(puzzles::Command),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Train(options) => train::run(&options),
        Command::Material(options) => train::write_material_network(&options),
        Command::Match(options) => matches::run(&options),
        Command::Tune(options) => tune::run(&options),
        Command::Chances(options) => chances::run(&options),
        Command::Reviews(options) => reviews::run(&options),
        Command::Reasons(options) => reasons::run(&options),
        Command::Book(command) => book::run(&command),
        Command::Theory(command) => theory::run(&command),
        Command::Puzzles(command) => puzzles::run(&command),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
