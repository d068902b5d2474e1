//! `endings build`.

use std::{
    io::Write,
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::Instant,
};

use anyhow::Result;
use avalanche_endings::{
    Material, USUAL_MEN,
    build::{Plan, Step},
};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::folder::Folder;
use crate::{
    output::{self, counted},
    search,
};

/// Make tables, and those that they need
#[derive(Args)]
#[command(after_help = "\
Tables that are there already are kept, so the same command goes on with a build that was stopped.

Examples:
  avalanche-chess endings build
  avalanche-chess endings build KRPvKR --dir tables")]
pub struct Build {
    /// The men of each table, up to five, as in KRPvKR [default: all tables of up to four men]
    material: Vec<Material>,

    /// Make every table of up to so many men
    #[arg(long, value_name = "N", conflicts_with = "material", value_parser = clap::value_parser!(u8).range(3..=5))]
    men: Option<u8>,

    #[command(flatten)]
    folder: Folder,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = search::threads())]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }
}

impl Build {
    pub fn run(mut self) -> Result<()> {
        if self.material.is_empty() {
            self.material = Material::up_to(self.men.map_or(USUAL_MEN, usize::from));
        }
        for material in self.material.iter().filter(|material| !material.needs_table()) {
            output::note(format_args!("{material} is always drawn, and needs no table."));
        }
        let (folder, started) = (self.folder.path()?, Instant::now());
        let plan = Plan::new(&folder, &self.material, self.threads.count())?;
        plan.refused.iter().for_each(|refusal| output::warning(format_args!("{refusal}; it is made again")));

        let style = ProgressStyle::with_template("{prefix:8} {wide_bar} {percent}%, about {eta} left")?;
        let (bar, total) = (ProgressBar::new(plan.work()).with_style(style), AtomicU64::new(0));
        plan.run(|step| match step {
            Step::Began(material) => bar.set_prefix(material.to_string()),
            Step::Advanced(work) => bar.inc(work),
            Step::Made { material, bytes } => {
                total.fetch_add(bytes, Relaxed);
                let (number, all) =
                    (plan.to_make.partition_point(|&made| made <= material), plan.to_make.len());
                let (size, seconds) = (megabytes(bytes), started.elapsed().as_secs_f64());
                bar.suspend(|| {
                    output::note(format_args!("{material:7} {size:>9} {seconds:7.1} s  {number} of {all}"))
                });
            }
        })?;
        bar.finish_and_clear();

        let [made, kept] = [&plan.to_make, &plan.kept].map(|tables| counted(tables.len() as u64, "table"));
        let (size, folder) = (megabytes(total.into_inner()), output::safe(folder.display()));
        Ok(match (plan.to_make.is_empty(), plan.kept.is_empty()) {
            (true, true) => writeln!(output::stdout(), "There was nothing to make."),
            (true, false) => {
                writeln!(output::stdout(), "There was nothing to make: {folder} has the {kept} already.")
            }
            (false, true) => writeln!(output::stdout(), "Made {made} ({size}) in {folder}"),
            (false, false) => {
                writeln!(output::stdout(), "Made {made} ({size}), and kept {kept}, in {folder}")
            }
        }?)
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}
