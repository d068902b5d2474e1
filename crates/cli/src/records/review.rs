//! `review`: writes records as PGN with the engine's judgement.

use std::{num::NonZeroUsize, thread, time::Duration};

use anyhow::Result;
use avalanche_engine::{Control, Engine};
use avalanche_rules::{Color, Game, notation::numbered_line};
use avalanche_study::{Budget, Judgement, Mark, Reviewer};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    destination::Destination,
    input::{Input, players},
};
use crate::{
    endings::{self, EngineTables},
    output, search,
};

/// Write game records as PGN with the engine's judgement: which move, or which push, went wrong
#[derive(Args)]
#[command(after_help = "Examples:
  avalanche-chess review game.pgn
  avalanche-chess review game.pgn --deep --threads 4 --output reviewed.pgn")]
pub struct Review {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    destination: Destination,

    /// Search five times as many nodes, for a second opinion
    #[arg(long, conflicts_with_all = ["nodes", "time"])]
    deep: bool,

    /// Search this many nodes in each position, and more around each error [default: 25000]
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search for this long instead, as in 500ms or 2s. The review then depends on the computer and its load
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// Search this many positions at once. The review stays the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,

    #[command(flatten)]
    tables: EngineTables,
}

impl Review {
    pub fn run(self) -> Result<()> {
        let tables = self.tables.open()?;
        let mut writer = self.destination.open()?;
        let usual = if self.deep { Budget::DEEP } else { Budget::default() };
        let budget = self.nodes.map(Budget::nodes).or(self.time.map(Budget::time)).unwrap_or(usual);
        let new_engine = || search::engine(1, search::DEFAULT_HASH_MB, &tables);
        let (mut engine, control) = (new_engine()?, Control::new());
        // Each has a table of its own, so those that would have no core are not worth their memory.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut helpers =
            (1..self.threads.min(cores)).map(|_| new_engine()).collect::<Result<Vec<Engine>>>()?;
        let mut reviewer = Reviewer::new(&mut engine, budget, &control).with_helpers(&mut helpers);
        let style = ProgressStyle::with_template("Game {prefix} {wide_bar} {percent}%")?;
        let counts = self.input.for_each(|entry| {
            entry.report();
            let Ok(reading) = &entry.game else { return Ok(()) };
            let game = reading.record.game();
            let bar = ProgressBar::new(game.turns().len() as u64)
                .with_style(style.clone())
                .with_prefix(entry.number.to_string());
            let review = reviewer.review_with_result(&game, reading.record.result(), |done, _| {
                bar.set_position(done as u64)
            })?;
            bar.finish_and_clear();

            let mut record = reading.record.clone();
            review.annotate(&mut record);
            writer.write(&record)?;
            writer.flush()?;
            let players = players(reading).map(|players| format!(": {players}")).unwrap_or_default();
            output::note(entry.place(reading.line) + &players);
            summarise(&game, &review)
        })?;
        endings::warn_of_refused(&tables);
        writer.finish()?;
        counts.into_result()
    }
}

/// Tells each side's accuracy and costliest turn, and then the decisive turn.
fn summarise(game: &Game, review: &avalanche_study::Review) -> Result<()> {
    let marked_turn = |ply: usize| -> Result<Option<(String, &str)>> {
        let Judgement { turn, mistake: Some(mistake), .. } = &review.judgements[ply] else { return Ok(None) };
        let symbol = mistake.mark.nag().symbol().unwrap_or_default();
        Ok(Some((numbered_line(&game.positions()[ply], &[*turn])? + symbol, &mistake.advice)))
    };
    for side in Color::ALL {
        let Some(accuracy) = review.accuracy(side) else { continue };
        let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| review.count(side, mark));
        output::note(format_args!(
            "  {side}: accuracy {accuracy:.0}%, blunders {blunders}, mistakes {mistakes}, inaccuracies {inaccuracies}"
        ));
        let own = review.judgements.iter().enumerate().filter(|(_, judgement)| judgement.side == side);
        if let Some((ply, _)) = own.rev().max_by(|(_, one), (_, other)| one.loss.total_cmp(&other.loss))
            && let Some((turn, advice)) = marked_turn(ply)?
        {
            output::note(format_args!("    costliest: {turn} ({advice})"));
        }
    }
    if let Some(decisive) = review.decisive
        && let Some((turn, advice)) = marked_turn(decisive.ply)?
    {
        let heading = decisive.consequence.heading(review.judgements[decisive.ply].side);
        output::note(format_args!("  {heading}: {turn} ({advice})"));
        let mistake = review.judgements[decisive.ply].mistake.as_ref();
        if let Some(reason) = mistake.and_then(|mistake| mistake.reason.as_ref()) {
            output::note(format_args!("    {}", reason.text()));
        }
        if let Some((other, _)) = decisive.runner_up.map(marked_turn).transpose()?.flatten() {
            output::note(format_args!("    The engine is not sure: {other} may have mattered as much"));
        }
    }
    Ok(())
}
