//! A match: two players, and each opening played twice with the colours swapped.

use std::{
    fs::File,
    io::{Read, Write, stderr},
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use avalanche_endings::Tables;
use avalanche_rules::Variant;

use crate::{
    adjudication::Adjudicator,
    openings::{self, LevelOpenings},
    player::Player,
    progress::Progress,
    referee::{self, Played, Seat},
    standings::Standings,
    statistics::Sprt,
    threads::{Threads, rng_for},
    time_control::TimeControl,
};

/// A shell's status for Ctrl-C.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
pub struct Conditions {
    /// The time control: nodes a turn (5000nodes), time a turn (10ms), or a clock in seconds (2+0.02)
    #[arg(long, default_value = "5000nodes")]
    tc: TimeControl,
    /// The second player's time control, where there are odds
    #[arg(long, value_name = "TC")]
    second_tc: Option<TimeControl>,
    /// The most games to play, rounded up to whole pairs [default: 200, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    games: Option<u64>,
    /// Stop once an SPRT decides whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The variant to play [default: a mixture of all]
    #[arg(long)]
    variant: Option<Variant>,
    /// The random turns with which each opening begins
    #[arg(long, value_name = "N", default_value_t = 4)]
    opening_turns: usize,
    /// How far from level our engine may find an opening, in centipawns
    #[arg(long, value_name = "N", default_value_t = LevelOpenings::MARGIN)]
    opening_margin: u16,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// End a game once the players' scores leave no doubt
    #[arg(long)]
    adjudicate: bool,
    /// How many seconds past its time a program may stay silent before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    timeout: u16,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Conditions {
    /// Plays the match, and prints its result. Each thread calls `start` for player 0 and player 1, with the timeout.
    /// `tables` adjudicate, and `keep` is given each pair of games.
    pub fn play(
        &self,
        names: [&str; 2],
        start: impl Fn(usize, Duration) -> Result<Box<dyn Player>> + Sync,
        tables: &Tables,
        keep: impl Fn([Played; 2]) -> Result<()> + Sync,
    ) -> Result<()> {
        let tcs = [self.tc, self.second_tc.unwrap_or(self.tc)];
        let pairs = self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 200 }).div_ceil(2);
        let standings = Arc::new(Mutex::new(Standings::new(self.pgn.as_deref().map(open_pgn).transpose()?)));
        let (so_far, sprt) = (standings.clone(), self.sprt);
        ctrlc::set_handler(move || {
            // The lock is kept, because the programs are interrupted too and would forfeit.
            let standings = so_far.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = writeln!(stderr(), "\ninterrupted").map(|()| standings.print(sprt));
            process::exit(INTERRUPTED);
        })?;
        let progress = Progress::new(0, 2 * pairs, "games");
        let names = [0, 1].map(|player| format!("{} at {}", names[player], tcs[player]));

        self.threads.share(pairs, |queue| {
            let timeout = Duration::from_secs(self.timeout.into());
            let (mut first, mut second) = (start(0, timeout)?, start(1, timeout)?);
            // A player that lacks the variants would forfeit every game.
            for (player, name) in [&mut first, &mut second].into_iter().zip(&names) {
                player
                    .new_game(self.variant.unwrap_or(Variant::CHESS960), 0)
                    .with_context(|| name.clone())?;
            }
            let mut openings = LevelOpenings::new(self.opening_turns, self.opening_margin);
            let mut adjudicator = self.adjudicate.then(|| Adjudicator::new(tables));
            for number in queue.numbers() {
                let mut rng = rng_for(self.seed, number);
                let variant = self.variant.unwrap_or_else(|| openings::any_variant(&mut rng));
                let opening = openings.next(variant, &mut rng);
                let seats =
                    [Seat { player: &mut *first, tc: tcs[0] }, Seat { player: &mut *second, tc: tcs[1] }];
                let pair = referee::play_pair(&opening, seats, rng.u64(..), adjudicator.as_mut());

                let mut standings = standings.lock().unwrap_or_else(PoisonError::into_inner);
                standings.add(&pair, &names, number + 1, &progress)?;
                standings.verdict =
                    standings.verdict.or(self.sprt.and_then(|sprt| sprt.verdict(&standings.results)));
                if standings.verdict.is_some() {
                    queue.close();
                }
                progress.advance(2, standings.results.to_string());
                keep(pair)?;
            }
            Ok(())
        })?;
        drop(progress);
        standings.lock().unwrap_or_else(PoisonError::into_inner).print(self.sprt)
    }
}

fn open_pgn(path: &Path) -> Result<File> {
    let file = File::options().create(true).read(true).append(true).open(path);
    let (file, mut start) = (file.with_context(|| format!("cannot write {}", path.display()))?, Vec::new());
    (&file).take(file.metadata()?.len().min(64)).read_to_end(&mut start)?;
    let is_pgn = start.is_empty()
        || String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').trim_start().starts_with("[Event ");
    ensure!(is_pgn, "{} exists and is not PGN, so it is left as it is", path.display());
    Ok(file)
}
