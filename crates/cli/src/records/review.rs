//! `review`: writes records as PGN with the engine's judgement.

use std::time::Duration;

use anyhow::Result;
use avalanche_engine::Control;
use avalanche_rules::{Color, Game, notation::numbered_line};
use avalanche_study::{Budget, Mark, Reviewer};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    destination::Destination,
    input::{Input, players},
};
use crate::{output, search};

/// Write game records as PGN with the engine's judgement: which move, or which push, went wrong
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess review game.pgn
  avalanche-chess review game.pgn --time 1s --threads 4 --output reviewed.pgn")]
pub struct Review {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    destination: Destination,

    /// Search each position for this long, as in 500ms or 2s [default: 100ms]
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// Search this many nodes in each position instead, so that the review is the same every time
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,
}

impl Review {
    pub fn run(self) -> Result<()> {
        let mut writer = self.destination.open()?;
        let budget = self.nodes.map(Budget::nodes).or(self.time.map(Budget::time)).unwrap_or_default();
        let (mut engine, control) = (search::engine(self.threads, search::DEFAULT_HASH_MB)?, Control::new());
        let mut reviewer = Reviewer::new(&mut engine, budget, &control);
        let style = ProgressStyle::with_template("Game {prefix} {wide_bar} {pos}/{len} turns, {eta} left")?;
        let tally = self.input.for_each(|entry| {
            entry.report();
            let Ok(reading) = &entry.game else { return Ok(()) };
            let game = reading.record.game();
            let bar = ProgressBar::new(game.turns().len() as u64)
                .with_style(style.clone())
                .with_prefix(entry.number.to_string());
            let review = reviewer.review(&game, |done, _| bar.set_position(done as u64))?;
            bar.finish_and_clear();

            let mut record = reading.record.clone();
            review.annotate(&mut record);
            writer.write(&record)?;
            writer.flush()?;
            let players = players(reading).map(|players| format!(": {players}")).unwrap_or_default();
            output::note(entry.place(reading.line) + &players);
            summarise(&game, &review)
        })?;
        writer.finish()?;
        tally.into_result()
    }
}

/// Tells each side's accuracy and costliest turn.
fn summarise(game: &Game, review: &avalanche_study::Review) -> Result<()> {
    for side in Color::ALL {
        let Some(accuracy) = review.accuracy(side) else { continue };
        let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| review.count(side, mark));
        output::note(format_args!(
            "  {side}: accuracy {accuracy:.0}%, blunders {blunders}, mistakes {mistakes}, inaccuracies {inaccuracies}"
        ));
        let own =
            game.positions().iter().zip(&review.judgements).filter(|(_, judgement)| judgement.side == side);
        if let Some((position, worst)) = own.max_by(|(_, one), (_, other)| one.loss.total_cmp(&other.loss))
            && let Some(mistake) = &worst.mistake
        {
            let (turn, symbol) =
                (numbered_line(position, &[worst.turn])?, mistake.mark.nag().symbol().unwrap_or_default());
            output::note(format_args!("    costliest: {turn}{symbol} ({})", mistake.advice));
        }
    }
    Ok(())
}
