//! The engine against itself from the fixed starts, to the very end of each game.

use std::{
    collections::HashMap,
    fs,
    num::{NonZeroU16, NonZeroU32},
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};
use avalanche_matches::{
    TimeControl,
    progress::Progress,
    referee,
    statistics::Estimate,
    threads::{Threads, rng_for},
};
use avalanche_rules::{Game, Position, Turn, Variant};
use avalanche_study::raw::book::VARIANTS;

use super::{markdown::print_table, opening, results::Results};
use crate::{
    book::tree::Tree,
    files,
    player::{OurPlayer, Settings},
    shard::{self, ScoredGame},
};

const GAMES_IN_A_SHARD: u64 = 20;
const SHARDS_AT_ONCE: u64 = 32;
const HASH_MB: usize = 4;
const MOST_REPEATS_A_GAME: u64 = 20;

#[derive(clap::Args)]
#[command(after_help = "\
Each side's first five turns are chosen at random among the book's best eight, or past the book among a
search's best four. None is --margin or more below the best. Games that reach the same position by then count once.

Examples:
  avalanche-lab theory games --book book --out games --tc 500nodes,3000nodes
  avalanche-lab theory games --book book --out games --variant standard --first e4/c6 --games 500")]
pub struct Options {
    /// The folder of `book grow`
    #[arg(long, value_name = "DIR")]
    book: PathBuf,
    /// The folder for the games, as shards. Those already there are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The distinct games for each row of the table: one number, or one for each --tc
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "2000")]
    games: Vec<NonZeroU32>,
    /// The time control, as for `match`. With several, the last is compared with the first
    #[arg(long, value_delimiter = ',', default_value = "3000nodes")]
    tc: Vec<TimeControl>,
    /// The variants to play [default: the four fixed starts]
    #[arg(long, value_delimiter = ',')]
    variant: Vec<Variant>,
    /// Begin every game with this turn. It may be repeated
    #[arg(long, value_name = "TURN")]
    first: Vec<String>,
    /// How far below the best an opening's turn may be, in hundredths of the score
    #[arg(long, value_name = "N", default_value = "80")]
    margin: NonZeroU16,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The network to play with [default: the one inside the engine]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// The games of one row.
struct Series<'a> {
    options: &'a Options,
    settings: &'a Settings,
    tree: &'a Tree,
    first: Option<Turn>,
    tc: TimeControl,
    /// The rest of each game, by the position after its opening. A repeat would only go the same way again.
    continuations: Mutex<HashMap<Position, ScoredGame>>,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        [1, options.tc.len()].contains(&options.games.len()),
        "give --games one number, or one for each pace that --tc names"
    );
    let settings = Settings::of_network(options.network.as_deref(), HASH_MB)?;
    let variants = if options.variant.is_empty() { &VARIANTS[..] } else { &options.variant };
    let mut starts = Vec::new();
    for &variant in variants {
        ensure!(VARIANTS.contains(&variant), "the book has no start for {variant}");
        let tree = Tree::read_grown(&options.book, variant)?;
        let read = |text: &String| {
            tree.start.parse_turn(text).map(Some).with_context(|| format!("--first {text} in {variant}"))
        };
        let firsts = options.first.iter().map(read).collect::<Result<Vec<_>>>()?;
        starts.push((tree, if firsts.is_empty() { vec![None] } else { firsts }));
    }
    // The rows are averaged as if they were independent.
    ensure!(!has_repeat(variants), "--variant names one variant twice");
    ensure!(!has_repeat(&options.tc), "--tc names one time control twice");
    ensure!(!starts.iter().any(|(_, firsts)| has_repeat(firsts)), "--first names one turn twice");
    files::create_folder(&options.out)?;

    let (mut rows, mut gains) = (Vec::new(), Vec::new());
    for (tree, first) in
        starts.iter().flat_map(|(tree, firsts)| firsts.iter().map(move |&first| (tree, first)))
    {
        let mut label = format!("`{}`", tree.start.variant());
        if let Some(turn) = first {
            label += &format!(", `1. {}`", tree.start.write_turn(turn)?);
        }
        let mut scores = Vec::new();
        for (&tc, games) in options.tc.iter().zip(options.games.iter().cycle()) {
            let series =
                Series { options, settings: &settings, tree, first, tc, continuations: Mutex::default() };
            let results = series.results(games.get().into())?;
            rows.push([vec![label.clone(), tc.in_words()], results.cells()].concat());
            scores.push(results.white_score());
        }
        if let [first, .., last] = scores[..] {
            gains.push((label, last.minus(first)));
        }
    }
    print_table(&[&["Start", "A turn"][..], &Results::HEADS].concat(), &rows)?;
    if let [first, .., last] = options.tc[..] {
        let head = format!("White's gain from {} to {}, in points of 100", first.in_words(), last.in_words());
        if gains.len() > 1 {
            gains.push((
                "On average".into(),
                Estimate::average(&Vec::from_iter(gains.iter().map(|(_, gain)| *gain))),
            ));
        }
        let rows = Vec::from_iter(gains.into_iter().map(|(label, gain)| vec![label, format!("{gain:+.1}")]));
        print_table(&["Start", &head], &rows)?;
    }
    Ok(())
}

fn has_repeat<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().any(|(index, item)| items[..index].contains(item))
}

impl Series<'_> {
    fn name(&self) -> String {
        let first = self.first.map_or(String::new(), |turn| format!("-{turn}").replace(',', ""));
        format!("{}{first}-{}-{}", self.tree.start.variant(), self.tc, self.options.seed)
    }

    fn path(&self, shard: u64) -> PathBuf {
        self.options.out.join(format!("{}-{shard:05}.{}", self.name(), shard::EXTENSION))
    }

    /// Plays on until enough games are distinct.
    fn results(&self, wanted: u64) -> Result<Results> {
        let (engine, book) = (self.settings.fingerprint()?, self.tree.checksum());
        let noted = format!("engine {engine:08x}, book {book:08x}, margin {}", self.options.margin);
        files::keep_to_settings(&self.options.out.join(self.name() + ".settings"), &noted)?;
        let (mut results, mut shards) = (Results::default(), 0);
        let (progress, mut conceded) = (Progress::new(0, wanted, "games"), Vec::new());
        while results.games() < wanted {
            ensure!(
                results.repeats < MOST_REPEATS_A_GAME * wanted,
                "{}: the openings vary too little, with {} repeats for {} distinct games: raise --margin",
                self.name(),
                results.repeats,
                results.games()
            );
            let (before, more) =
                (results.games(), (wanted - results.games()).div_ceil(GAMES_IN_A_SHARD).min(SHARDS_AT_ONCE));
            let played = self.options.threads.map(more, |number| self.play_shard(shards + number))?;
            conceded.extend(played.concat());
            for number in shards..shards + more {
                for game in shard::read(&self.path(number))? {
                    if results.games() < wanted {
                        results.add(&game)?;
                    }
                }
            }
            shards += more;
            progress.advance(results.games() - before, self.name());
        }
        let mut note = format!("{}: {} repeats left out", self.name(), results.repeats);
        if !conceded.is_empty() {
            let [white, black] =
                [0, 1].map(|side| Estimate::mean(conceded.iter().map(|game| f64::from(game[side]) / 100.0)));
            note += &format!(
                "; in {} new openings White gave away {white:.2} and Black {black:.2}",
                conceded.len()
            );
        }
        progress.note(&note);
        Ok(results)
    }

    /// Returns what each new opening conceded.
    fn play_shard(&self, number: u64) -> Result<Vec<[i32; 2]>> {
        if fs::exists(self.path(number))? {
            return Ok(Vec::new());
        }
        let (mut white, mut black) = (OurPlayer::new(self.settings)?, OurPlayer::new(self.settings)?);
        // Each series has openings of its own, so that the rows are independent.
        let mut rng = rng_for(crc32fast::hash(self.name().as_bytes()).into(), number);
        let (mut games, mut conceded) = (Vec::new(), Vec::new());
        for _ in 0..GAMES_IN_A_SHARD {
            let margin = self.options.margin.get().into();
            let mut begun = Game::new(self.tree.start);
            self.first.map(|turn| begun.play(turn)).transpose()?;
            let opening =
                opening::play(begun, Some(self.tree), &mut white.engine, self.tc, margin, &mut rng)?;
            let rest = self.continuation(&opening.game, [&mut white, &mut black])?;
            let varied = opening.game.turns().iter().map(|&turn| (turn, None));
            let turns = varied.chain(rest.turns).collect();
            games.push(ScoredGame::new(self.tree.start, turns, rest.result));
            conceded.push(opening.conceded);
        }
        shard::write(&self.path(number), &games)?;
        Ok(conceded)
    }

    fn continuation(&self, opening: &Game, [white, black]: [&mut OurPlayer; 2]) -> Result<ScoredGame> {
        let known = || self.continuations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rest) = known().get(opening.position()) {
            return Ok(rest.clone());
        }
        let played = referee::play_out(opening, [white, black], self.tc)
            .with_context(|| format!("a game of {} ended on time or by forfeit", self.name()))?;
        let scored = ScoredGame::from(played);
        known().insert(*opening.position(), scored.clone());
        Ok(scored)
    }
}
