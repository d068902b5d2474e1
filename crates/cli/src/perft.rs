//! `perft`: counting the sequences of turns.

use std::{io::Write, time::Instant};

use anyhow::{Context, Result};
use avalanche_rules::perft::Counter;
use clap::{Args, value_parser};

use crate::{output, position::PositionArguments, search, uci::MAX_PERFT_DEPTH};

/// Count the sequences of turns of a given length, to check a move generator
#[derive(Args)]
#[command(after_help = "\
The count stands alone on the last line. The draw rules are ignored.

Examples:
  avalanche-chess perft 4
  avalanche-chess perft 3 --variant balanced --moves \"1. e4\" --divide
  avalanche-chess perft 5 --threads 4 --hash 256")]
pub struct Perft {
    /// The number of turns in a sequence
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,

    /// Give the count for each first turn too
    #[arg(long)]
    divide: bool,

    /// Count on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,

    /// Remember counts in a cache of this size [default: no cache]
    #[arg(long, value_name = "MB", value_parser = search::megabytes())]
    hash: Option<usize>,

    #[command(flatten)]
    position: PositionArguments,
}

impl Perft {
    pub fn run(self) -> Result<()> {
        let position = *self.position.game()?.position();
        let megabytes = self.hash.unwrap_or(0);
        let counter = Counter::default()
            .with_threads(self.threads)
            .with_cache_mb(megabytes)
            .with_context(|| format!("there is not enough memory for a cache of {megabytes} MB"))?;
        let started = Instant::now();
        let (divided, total) = search::divide(&counter, &position, self.depth);
        output::progress(format_args!("Counted in {:.3} s", started.elapsed().as_secs_f64()));

        let mut out = output::stdout();
        if self.divide {
            divided.iter().try_for_each(|(turn, count)| writeln!(out, "{turn}: {count}"))?;
        }
        Ok(writeln!(out, "{total}")?)
    }
}
