//! The engine against itself from fair starts, to the very end of each game.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result, ensure};
use avalanche_matches::{
    TimeControl,
    progress::Progress,
    referee,
    threads::{Threads, rng_for},
};
use avalanche_rules::{Game, Position};

use super::{
    super::{markdown::print_table, opening, results::Results},
    list,
};
use crate::{
    player::{OurPlayer, Settings},
    shard::ScoredGame,
};

/// How far below the best one of the varied turns may be, in centipawns.
const MARGIN: i32 = 50;
const MOST_TRIES_A_GAME: u64 = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The list of fair starts. The app's is crates/app/src/fair-starts.txt
    #[arg(value_name = "FILE")]
    list: PathBuf,
    /// How many distinct games to play, from each start in turn
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroU32,
    /// The time control, as for `match`
    #[arg(long, default_value = "30000nodes")]
    tc: TimeControl,
    /// Decides the first turns after each start
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let starts: Vec<Position> = list::read(&options.list)?.iter().map(|game| *game.position()).collect();
    ensure!(!starts.is_empty(), "{} lists no start", options.list.display());
    let (games, tc) = (options.games.get().into(), options.tc);
    let progress = Progress::new(0, games, "games");
    let series = Series { starts: &starts, tc, seed: options.seed, threads: options.threads };
    let results = series.results(games, &|| progress.advance(1, String::new()))?;
    drop(progress);
    let row = [vec![starts.len().to_string(), tc.in_words()], results.cells()].concat();
    print_table(&[&["Starts", "A turn"][..], &Results::HEADS].concat(), &[row])
}

pub struct Series<'a> {
    pub starts: &'a [Position],
    pub tc: TimeControl,
    pub seed: u64,
    pub threads: Threads,
}

impl Series<'_> {
    /// Plays on until so many games are distinct.
    pub fn results(&self, wanted: u64, after_each: &(dyn Fn() + Sync)) -> Result<Results> {
        let (settings, mut results) = (Settings::parse("default")?, Results::default());
        while results.games() < wanted {
            let played = results.games() + results.repeats;
            ensure!(played < MOST_TRIES_A_GAME * wanted, "the games from these starts vary too little");
            let shares = self.threads.share(wanted - results.games(), |queue| {
                let mut players = [OurPlayer::new(&settings)?, OurPlayer::new(&settings)?];
                let game = |number| self.play(played + number, &mut players).inspect(|_| after_each());
                queue.numbers().map(game).collect::<Result<Vec<_>>>()
            })?;
            shares.iter().flatten().try_for_each(|game| results.add(game))?;
        }
        Ok(results)
    }

    fn play(&self, number: u64, [white, black]: &mut [OurPlayer; 2]) -> Result<ScoredGame> {
        let start = self.starts[number as usize % self.starts.len()];
        let (begun, rng) = (Game::new(start), &mut rng_for(self.seed, number));
        let opening = opening::play(begun, None, &mut white.engine, self.tc, MARGIN, rng)?.game;
        let played = referee::play_out(&opening, [white, black], self.tc)
            .context("a game ended on time or by forfeit")?;
        let turns = played.game.turns().iter().map(|&turn| (turn, None)).collect();
        Ok(ScoredGame::new(start, turns, played.result))
    }
}
