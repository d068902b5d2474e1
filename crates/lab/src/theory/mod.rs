//! The figures of docs/theory.md and docs/endings.md. Each command prints tables in Markdown, with 95% intervals
//! where a figure is not exact.

mod endings;
mod fair;
mod first_turns;
mod games;
mod markdown;
mod maxims;
mod opening;
mod regression;
mod results;
mod shortest;
mod values;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play distinct games from the fixed starts, and give White's score
    Games(games::Options),
    /// List White's best first turns in a book
    FirstTurns(first_turns::Options),
    /// Find short, natural openings that leave the game level
    FairStarts(fair::choose::Options),
    /// Play fresh games from those, and give White's score
    FairGames(fair::games::Options),
    /// Fit what the pieces and the kinds of pawn are worth to the results in shards
    Values(values::Options),
    /// Try every game of a few turns, and count those that end
    Shortest(shortest::Options),
    /// Count the results in endgame tables, and check the rules of thumb against them
    Endings(endings::Options),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Games(options) => games::run(options),
        Command::FirstTurns(options) => first_turns::run(options),
        Command::FairStarts(options) => fair::choose::run(options),
        Command::FairGames(options) => fair::games::run(options),
        Command::Values(options) => values::run(options),
        Command::Shortest(options) => shortest::run(options),
        Command::Endings(options) => endings::run(options),
    }
}
