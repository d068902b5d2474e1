//! Tuning the search's constants by SPSA: each pair of games is between two engines whose constants
//! are all perturbed in opposite, random directions, and the constants move toward the winner.

use std::{
    io::{Write, stdout},
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, ensure};
use avalanche_engine::raw::{self, Parameters};
use avalanche_matches::{
    TimeControl,
    adjudication::Adjudicator,
    openings::{self, LevelOpenings},
    progress::Progress,
    referee::{self, Seat},
    threads::{Threads, rng_for},
};

use crate::{
    constants::Constants,
    files,
    player::{OurPlayer, Settings},
    shard::{self, ShardWriter},
};

const SAVE_INTERVAL: u64 = 50;
/// The two engines differ by twice this many deltas in each constant.
const PERTURBATION: f64 = 2.5;

#[derive(clap::Args)]
pub struct Options {
    /// The settings to start from, as for a player of `match`
    #[arg(default_value = "default")]
    settings: String,
    /// The file that holds the constants so far. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many pairs of games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pairs: u64,
    /// The time control: nodes a turn (5000nodes), time a turn (10ms), or a clock in seconds (2+0.02)
    #[arg(long, default_value = "5000nodes")]
    tc: TimeControl,
    /// How many deltas a constant moves at first when one engine wins both games
    #[arg(long, default_value_t = 0.035)]
    lr: f64,
    /// Decides the openings and the perturbations
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also keep the games as shards in this folder
    #[arg(long, value_name = "DIR")]
    shards: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let mut settings = Settings::parse(&options.settings)?;
    ensure!(options.shards.is_none() || settings.elo.is_none(), "--shards needs the engine at full strength");
    let (engine, Options { tc, lr, seed, .. }) = (settings.fingerprint()?, options);
    let noted = format!("engine {engine:08x}, {tc}, lr {lr}, seed {seed}");
    files::keep_to_settings(&options.out.with_added_extension("settings"), &noted)?;
    let state = if options.out.exists() {
        Constants::read(&options.out)?
    } else {
        let values = Parameters::TUNABLE
            .iter()
            .filter_map(|tunable| settings.parameters.get_mut(tunable.name).map(|value| f64::from(*value)));
        Constants { pairs: 0, values: values.collect() }
    };
    let (resumed_at, progress) = (state.pairs, Progress::new(state.pairs, options.pairs, "pairs"));
    let (state, shards) = (Mutex::new(state), ShardWriter::new(options.shards.as_deref())?);
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);

    options.threads.share(options.pairs.saturating_sub(resumed_at), |queue| {
        let mut players = [OurPlayer::new(&settings)?, OurPlayer::new(&settings)?];
        let mut openings = LevelOpenings::new(4, LevelOpenings::MARGIN);
        for number in queue.numbers() {
            let mut rng = rng_for(options.seed, resumed_at + number);
            let signs: Vec<f64> =
                Parameters::TUNABLE.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
            for (player, perturbation) in players.iter_mut().zip([PERTURBATION, -PERTURBATION]) {
                let parameters = lock().perturbed(signs.iter().map(|sign| sign * perturbation));
                raw::set_parameters(&mut player.engine, parameters);
            }
            let opening = openings.next(openings::any_variant(&mut rng), &mut rng);
            let seats = players.each_mut().map(|player| Seat { player, tc: options.tc });
            let pair =
                referee::play_pair(&opening, seats, 0, Some(&mut Adjudicator::new(&Default::default())));
            let lead = referee::half_points(&pair).iter().sum::<usize>() as f64 / 2.0 - 1.0;
            shards.keep(shard::fit_to_train_on(pair))?;

            let mut state = lock();
            let lr = options.lr * (1.0 - 0.8 * state.pairs as f64 / options.pairs as f64);
            for ((value, tunable), sign) in state.values.iter_mut().zip(Parameters::TUNABLE).zip(&signs) {
                *value += lr * lead * sign * f64::from(tunable.delta);
            }
            state.pairs += 1;
            if state.pairs.is_multiple_of(SAVE_INTERVAL) || state.pairs == options.pairs {
                files::write_whole(&options.out, state.text().as_bytes())?;
            }
            progress.advance(1, String::new());
        }
        Ok(())
    })?;
    shards.finish()?;
    Ok(write!(stdout(), "{}", lock().text())?)
}
