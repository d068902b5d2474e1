//! `bench`: the engine's speed, and a node count that changes only when the search does.

use std::io::Write;

use anyhow::Result;
use avalanche_engine::{MAX_DEPTH, raw::bench};
use clap::Args;

use crate::{output, search};

/// Search fixed positions, and report the speed
#[derive(Args)]
#[command(after_help = "\
The last line is \"N nodes M nps\". On one thread N is the same in every run.

Examples:
  avalanche-chess bench
  avalanche-chess bench --threads 2")]
pub struct Bench {
    /// Search each position this many turns deep
    #[arg(long, value_name = "N", default_value_t = bench::DEPTH)]
    #[arg(value_parser = search::up_to::<u32>(MAX_DEPTH as usize))]
    depth: u32,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let mut out = output::stdout();
        writeln!(out, "Instructions  {}", bench::instruction_set())?;
        writeln!(out, "Threads       {}", self.threads)?;
        writeln!(out, "Depth         {}", self.depth)?;
        let summary = bench::run(self.threads, self.depth);
        writeln!(out, "Time          {:.3} s", summary.elapsed.as_secs_f64())?;
        writeln!(out, "{} nodes {} nps", summary.nodes, search::per_second(summary.nodes, summary.elapsed))?;
        Ok(())
    }
}
