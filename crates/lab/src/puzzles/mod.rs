//! Making the puzzles from self-play, and proving them again.

mod candidates;
mod selection;
mod tactics;

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Context, Result, ensure};
use avalanche_engine::{
    Engine,
    raw::prover::{ProofTable, Prover},
};
use avalanche_matches::{progress::Progress, threads::Threads};
use avalanche_study::raw::puzzle::{self, MAX_MOVES, Puzzle, Theme};

use crate::{files, shard};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Mine forced wins from shards, and write the best of them
    Mine(MineOptions),
    /// Mine turns that win material, and turns that save the game, and add them to a file of puzzles
    Tactics(TacticsOptions),
    /// Verify every puzzle again, with its keys and its themes: a forced win by proof, and a tactic by search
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
pub struct TacticsOptions {
    /// Shards, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    shards: Vec<PathBuf>,
    /// The file to add them to, which is made if it is not there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most puzzles to add of each of the two kinds
    #[arg(long, value_name = "N", default_value = "1000")]
    count: NonZeroUsize,
    #[command(flatten)]
    threads: Threads,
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
        Command::Tactics(options) => mine_tactics(options),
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
    let puzzles = selection::select(finds, options.count.get());
    ensure!(!puzzles.is_empty(), "these shards hold no puzzle: play more games");
    write(&options.out, puzzles)
}

fn mine_tactics(options: &TacticsOptions) -> Result<()> {
    let known = if options.out.exists() { read(&options.out)? } else { Vec::new() };
    files::check_writable(&options.out)?;
    let mut games = Vec::new();
    shard::for_each_game(&options.shards, |game| games.push(tactics::of_game(&game)))?;
    let found = tactics::mine(&games, options.count.get(), &known, &options.threads)?;
    ensure!(!found.is_empty(), "these shards hold no new puzzle: play more games");
    write(&options.out, [known, found].concat())
}

fn write(path: &Path, mut puzzles: Vec<Puzzle>) -> Result<()> {
    puzzles.sort_by(|first, second| first.id.cmp(&second.id));
    let text: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    files::write_whole(path, text.as_bytes())?;
    print_census(&puzzles);
    Ok(())
}

fn prove(options: &ProveOptions) -> Result<()> {
    let puzzles = options.file.as_deref().map_or_else(|| Ok(puzzle::shipped().to_vec()), read)?;
    let (progress, flawed) = (Progress::new(0, puzzles.len() as u64, "puzzles"), AtomicU64::new(0));
    options.threads.share(puzzles.len() as u64, |queue| {
        let (mut table, mut engine) = (ProofTable::new(candidates::TABLE_ENTRIES), Engine::new());
        for number in queue.numbers() {
            let puzzle = &puzzles[number as usize];
            if let Err(flaw) =
                puzzle.verify(&mut Prover::new(&mut table, &puzzle.game, &mut |_| false), &mut engine)
            {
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

/// How many puzzles there are of each theme and kind, and their middle and highest rating.
fn print_census(puzzles: &[Puzzle]) {
    let kind_of = |puzzle: &Puzzle| {
        puzzle
            .tactic
            .as_ref()
            .map_or_else(|| format!("win in {}", puzzle.moves), |tactic| tactic.aim.theme().name().into())
    };
    let wins = (1..=MAX_MOVES).map(|moves| format!("win in {moves}"));
    let kinds: Vec<String> = wins.chain(["material", "save", "any"].map(String::from)).collect();
    let row = |name: &str, cell: &dyn Fn(&str, Vec<&Puzzle>) -> String| {
        let of_kind =
            |kind| puzzles.iter().filter(|puzzle| kind == "any" || kind_of(puzzle) == kind).collect();
        let cells = kinds.iter().map(|kind| format!("{:>9}", cell(kind, of_kind(kind.as_str()))));
        println!("{name:<16}{}", cells.collect::<String>());
    };
    row("", &|kind, _| kind.into());
    for theme in Theme::ALL {
        row(theme.name(), &|_, own| {
            own.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count().to_string()
        });
    }
    row("all", &|_, own| own.len().to_string());
    let median = |own: Vec<&Puzzle>, value: fn(&Puzzle) -> i32| {
        let mut values: Vec<i32> = own.into_iter().map(value).collect();
        values.sort_unstable();
        values.get(values.len() / 2).map_or("-".into(), i32::to_string)
    };
    row("median rating", &|_, own| median(own, |puzzle| puzzle.rating));
    row("highest rating", &|_, own| {
        own.iter().map(|puzzle| puzzle.rating).max().map_or("-".into(), |most| most.to_string())
    });
    row("median lead", &|_, own| median(own, |puzzle| selection::material_lead(puzzle.position())));
}
