//! Making the puzzles from self-play, and proving them again.

mod candidates;
mod selection;

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Context, Result, ensure};
use avalanche_engine::raw::prover::{ProofTable, Prover};
use avalanche_study::raw::puzzle::{self, MAX_MOVES, Puzzle, Theme};

use crate::{files, progress::Progress, shard, threads::Threads};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Mine puzzles from shards, and write the best of them
    Mine(MineOptions),
    /// Prove every puzzle again, with its key, its themes and its rating
    Prove(ProveOptions),
}

#[derive(clap::Args)]
pub struct MineOptions {
    /// Shards, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    shards: Vec<PathBuf>,
    /// The file to write. The app's is crates/study/src/puzzle/puzzles.txt
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most puzzles to keep
    #[arg(long, value_name = "N", default_value = "2000")]
    count: NonZeroUsize,
    /// The millions of positions that the prover may spend on each length of win
    #[arg(long, value_name = "N", default_value_t = 700)]
    effort: u32,
}

#[derive(clap::Args)]
pub struct ProveOptions {
    /// A file of puzzles [default: those inside the program]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Mine(options) => mine(options),
        Command::Prove(options) => prove(options),
    }
}

fn mine(options: &MineOptions) -> Result<()> {
    files::refuse_to_replace(&options.out)?;
    files::check_writable(&options.out)?;
    let (mut candidates, mut games) = (Vec::new(), 0);
    shard::for_each_game(&options.shards, |game| {
        candidates.extend(candidates::of_game(&game, games));
        games += 1;
    })?;
    println!("{} candidates in {games} games", candidates.len());
    let finds = candidates::examine(candidates, u64::from(options.effort) * 1_000_000);
    println!("{} have one winning move and a theme", finds.len());
    let mut puzzles = selection::select(finds, options.count.get());
    ensure!(!puzzles.is_empty(), "these shards hold no puzzle: play more games");
    puzzles.sort_by(|first, second| first.id.cmp(&second.id));
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    files::write_whole(&options.out, text.as_bytes())?;
    print_census(&puzzles);
    Ok(())
}

fn prove(options: &ProveOptions) -> Result<()> {
    let puzzles = options.file.as_deref().map_or_else(|| Ok(puzzle::shipped().to_vec()), read)?;
    let (progress, flawed) = (Progress::new(0, puzzles.len() as u64, "puzzles"), AtomicU64::new(0));
    options.threads.share(puzzles.len() as u64, |queue| {
        let mut table = ProofTable::new(candidates::TABLE_ENTRIES);
        for number in queue.numbers() {
            let puzzle = &puzzles[number as usize];
            if let Err(flaw) = puzzle.prove(&mut Prover::new(&mut table, &puzzle.game, &mut |_| false)) {
                progress.note(&format!("line {}, puzzle {}: {flaw}", number + 1, puzzle.id.escape_debug()));
                flawed.fetch_add(1, Relaxed);
            }
            progress.advance(1, String::new());
        }
        Ok(())
    })?;
    drop(progress);
    let flawed = flawed.into_inner();
    ensure!(flawed == 0, "{flawed} of {} puzzles are flawed", puzzles.len());
    print_census(&puzzles);
    println!("All {} puzzles are proved.", puzzles.len());
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Puzzle>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!text.trim().is_empty(), "{} holds no puzzle", path.display());
    let parse = |(index, line): (usize, &str)| {
        line.parse().with_context(|| format!("line {} of {}", index + 1, path.display()))
    };
    text.lines().enumerate().map(parse).collect()
}

/// How many puzzles there are of each theme and length, and their middle rating.
fn print_census(puzzles: &[Puzzle]) {
    let row = |name: &str, cell: &dyn Fn(Option<u32>) -> String| {
        let cells = (1..=MAX_MOVES).map(Some).chain([None]).map(|moves| format!("{:>7}", cell(moves)));
        println!("{name:<16}{}", cells.collect::<String>());
    };
    let of_length = |moves: Option<u32>| {
        puzzles.iter().filter(move |puzzle| moves.is_none_or(|moves| puzzle.moves == moves))
    };
    row("win in", &|moves| moves.map_or("any".into(), |moves| moves.to_string()));
    for theme in Theme::ALL {
        row(theme.name(), &|moves| {
            of_length(moves).filter(|puzzle| puzzle.themes.contains(&theme)).count().to_string()
        });
    }
    row("all", &|moves| of_length(moves).count().to_string());
    let median = |moves, value: fn(&Puzzle) -> i32| {
        let mut values: Vec<i32> = of_length(moves).map(value).collect();
        values.sort_unstable();
        values.get(values.len() / 2).map_or("-".into(), i32::to_string)
    };
    row("median rating", &|moves| median(moves, |puzzle| puzzle.rating));
    row("median lead", &|moves| median(moves, |puzzle| selection::material_lead(puzzle.position())));
}
