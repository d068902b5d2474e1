//! Choosing the fair starts: each is level under a deep search, and then in games.

use std::{fmt::Write, fs, num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result, ensure};
use avalanche_engine::Score;
use avalanche_matches::{
    TimeControl,
    progress::Progress,
    threads::{Threads, rng_for},
};
use avalanche_rules::{Game, notation::numbered_line};

use super::{games::Series, list, propose::propose};
use crate::{files, player::Settings};

/// The first line counts the openings tried, so that a run can go on from there.
const HEAD: &str = "# Turns;score;games;White's percentage. Openings tried: ";
const TRIED_AT_ONCE: u64 = 24;
/// The natural openings are few, so a run gives up once it has tried so many for each start that it has.
const MOST_TRIED_A_START: u64 = 500;
/// The most that either side may score in a start's games, in percent.
const MOST_SCORED: f64 = 60.0;
/// So many starts at most begin with the same turn.
const MOST_ALIKE: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// The list to write. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many starts it is to have, at least
    #[arg(long, value_name = "N", default_value_t = 60)]
    count: usize,
    /// The nodes of the search that must find a start level
    #[arg(long, value_name = "N", default_value_t = 2_000_000)]
    nodes: u64,
    /// The distinct games that are then played from it
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroU32,
    /// Their time control, as for `match`
    #[arg(long, default_value = "3000nodes")]
    tc: TimeControl,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { out, nodes, games, tc, seed, threads, .. } = options;
    let settings = Settings::of_network(None, 1 + *nodes as usize / 200_000)?;
    let noted =
        format!("engine {:08x}, {nodes} nodes, {games} games at {tc}, seed {seed}", settings.fingerprint()?);
    files::keep_to_settings(&out.with_added_extension("settings"), &noted)?;
    let (mut tried, mut text, mut starts) = (0, String::new(), Vec::new());
    if out.exists() {
        let whole = fs::read_to_string(out).with_context(|| format!("cannot read {}", out.display()))?;
        let parts = whole.strip_prefix(HEAD).and_then(|rest| rest.split_once('\n'));
        (tried, text) = (parts.and_then(|(tried, rest)| Some((tried.parse().ok()?, rest.to_owned()))))
            .with_context(|| format!("{} is not a list that this command began", out.display()))?;
        starts = list::read(out)?;
    }

    let progress = Progress::new(starts.len() as u64, options.count as u64, "starts");
    while starts.len() < options.count {
        let found = starts.len() as u64;
        ensure!(tried < (found + 1) * MOST_TRIED_A_START, "{tried} openings gave only {found} starts");
        let shares = threads.share(TRIED_AT_ONCE, |queue| {
            let mut engine = settings.engine()?;
            let numbers = queue.numbers().map(|number| tried + number);
            let numbered =
                |number| Some((number, propose(&mut engine, *nodes, &mut rng_for(*seed, number))?));
            Ok(numbers.filter_map(numbered).collect::<Vec<_>>())
        })?;
        let mut proposed = Vec::from_iter(shares.into_iter().flatten());
        proposed.sort_by_key(|(number, _)| *number);
        for (number, (game, score)) in proposed {
            if !adds_variety(&starts, &game) {
                continue;
            }
            // A seed that no fresh games are given.
            let series = Series { starts: &[*game.position()], tc: *tc, seed: !number, threads: *threads };
            let percent = series.results(games.get().into(), &|| ())?.white_score().value;
            let line = numbered_line(game.start(), game.turns())?;
            if percent.max(100.0 - percent) > MOST_SCORED {
                progress.note(&format!("{line} is left out: White scored {percent:.1}%"));
                continue;
            }
            writeln!(text, "{line};{};{games};{percent:.1}", Score::Centipawns(score))?;
            starts.push(game);
            progress.advance(1, line);
        }
        tried += TRIED_AT_ONCE;
        files::write_whole(out, format!("{HEAD}{tried}\n{text}").as_bytes())?;
    }
    progress.note(&format!("{} starts, of {tried} openings tried", starts.len()));
    Ok(())
}

fn adds_variety(starts: &[Game], game: &Game) -> bool {
    starts.iter().filter(|start| start.turns()[0] == game.turns()[0]).count() < MOST_ALIKE
        && starts.iter().all(|start| start.position() != game.position())
}
