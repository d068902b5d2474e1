//! Two players, each opening played twice with the colours swapped.

pub mod pace;
pub mod player;
pub mod referee;
pub mod statistics;
mod uci;

use std::{
    fs::File,
    io::{Write, stdout},
    path::PathBuf,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use avalanche_records::Record;
use avalanche_rules::{Color, Variant};

use self::{
    pace::Pace,
    player::Entrant,
    referee::{Ending, Played, Seat},
    statistics::{SequentialTest, Tally},
};
use crate::{
    openings,
    progress::Progress,
    shard::Keeper,
    workers::{Jobs, rng_for},
};

#[derive(clap::Args)]
#[command(after_help = "\
A player is our engine or another program:
  default                          the engine as it is built
  network=new.bin,level=7          with settings: network, level, threads, hash, or any search constant
  constants=tuned.txt              with the constants that `tune` found
  'uci:./old/avalanche-chess uci'  a command that speaks UCI

Examples:
  avalanche-lab match network=new.bin default --test 0,15
  avalanche-lab match default 'uci:./rival' --pace 10ms --second-pace 80ms --games 200 --pgn games.pgn")]
pub struct Options {
    /// The player whose score is given
    first: String,
    /// Its opponent
    second: String,
    /// Nodes a turn (5000nodes), time a turn (10ms), or a clock in seconds (2+0.02)
    #[arg(long, default_value = "5000nodes")]
    pace: Pace,
    /// The second player's pace, where there are odds
    #[arg(long, value_name = "PACE")]
    second_pace: Option<Pace>,
    /// The most games to play, rounded up to whole pairs [default: 200, or 20000 with --test]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    games: Option<u64>,
    /// Stop once a sequential test decides whether the first player leads by LOW or by HIGH Elo
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    test: Option<SequentialTest>,
    /// The variant to play [default: a mixture of all]
    #[arg(long)]
    variant: Option<Variant>,
    /// The random turns with which each opening begins
    #[arg(long, value_name = "N", default_value_t = 2)]
    opening_turns: usize,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// End a game once our engine's scores leave no doubt
    #[arg(long)]
    adjudicate: bool,
    /// How many seconds past its time a program may stay silent before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    patience: u16,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Also keep the games as shards in this folder
    #[arg(long, value_name = "DIR")]
    shards: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Default)]
struct Standing {
    tally: Tally,
    verdict: Option<bool>,
    /// For the first player and the second.
    lost_on_time: [u64; 2],
    forfeits: [u64; 2],
    thinking: [Duration; 2],
    turns: [usize; 2],
    pgn: Option<File>,
}

pub fn run(options: &Options) -> Result<()> {
    let entrants = [Entrant::parse(&options.first)?, Entrant::parse(&options.second)?];
    ensure!(
        options.shards.is_none() || entrants.iter().all(Entrant::is_ours_at_full_strength),
        "--shards needs our own engine at full strength on both sides"
    );
    let paces = [options.pace, options.second_pace.unwrap_or(options.pace)];
    let pairs = options.games.unwrap_or(if options.test.is_some() { 20_000 } else { 200 }).div_ceil(2);
    let open = |path: &PathBuf| {
        File::options()
            .create(true)
            .append(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))
    };
    let standing =
        Mutex::new(Standing { pgn: options.pgn.as_ref().map(open).transpose()?, ..Standing::default() });
    let (keeper, progress) = (Keeper::new(options.shards.as_deref())?, Progress::new(0, 2 * pairs, "games"));
    let names =
        [0, 1].map(|player| format!("{} at {}", [&options.first, &options.second][player], paces[player]));

    options.jobs.share(pairs, |queue| {
        let patience = Duration::from_secs(options.patience.into());
        let (mut first, mut second) = (entrants[0].start(patience)?, entrants[1].start(patience)?);
        while let Some(number) = queue.take() {
            let mut rng = rng_for(options.seed, number);
            let variant = options.variant.unwrap_or_else(|| openings::any_variant(&mut rng));
            let opening = openings::random_opening(variant, options.opening_turns, &mut rng);
            let seats =
                [Seat { player: &mut *first, pace: paces[0] }, Seat { player: &mut *second, pace: paces[1] }];
            let pair = referee::play_pair(&opening, seats, rng.u64(..), options.adjudicate);

            let mut standing = standing.lock().unwrap_or_else(PoisonError::into_inner);
            standing.add(&pair, &names, number + 1, &progress)?;
            standing.verdict =
                standing.verdict.or(options.test.and_then(|test| test.verdict(&standing.tally)));
            if standing.verdict.is_some() {
                queue.close();
            }
            progress.advance(2, standing.tally.to_string());
            keeper.keep(referee::fit_to_train_on(pair))?;
        }
        Ok(())
    })?;
    keeper.finish()?;
    drop(progress);
    standing.into_inner()?.print(options.test)
}

impl Standing {
    fn add(
        &mut self,
        pair: &[Played; 2],
        names: &[String; 2],
        round: u64,
        progress: &Progress,
    ) -> Result<()> {
        self.tally.add_pair([pair[0].half_points(Color::White), pair[1].half_points(Color::Black)]);
        for (game, played) in pair.iter().enumerate() {
            let player = |color: Color| color.index() ^ game;
            for (color, times) in Color::ALL.into_iter().zip(&played.times) {
                self.thinking[player(color)] += times.iter().sum::<Duration>();
                self.turns[player(color)] += times.len();
            }
            let mut record = Record::from(&played.game);
            let termination = match &played.ending {
                Ending::OnTheBoard => "normal",
                Ending::Adjudicated => "adjudication",
                Ending::Time(color) => {
                    self.lost_on_time[player(*color)] += 1;
                    "time forfeit"
                }
                Ending::Forfeit(color, cause) => {
                    self.forfeits[player(*color)] += 1;
                    let cause = format!("{} forfeits: {cause}", names[player(*color)]);
                    progress.note(&format!("game {round}.{}: {cause}", game + 1));
                    let end = record.end();
                    record[end].set_comment(&cause);
                    "rules infraction"
                }
            };
            let Some(file) = &mut self.pgn else { continue };
            record.set_result(Some(played.scored.result));
            let round = format!("{round}.{}", game + 1);
            let [white, black] = Color::ALL.map(|color| names[player(color)].as_str());
            for (name, value) in
                [("Round", round.as_str()), ("White", white), ("Black", black), ("Termination", termination)]
            {
                record.tags_mut().set(name, value)?;
            }
            file.write_all(format!("{record}\n").as_bytes()).context("cannot write the games")?;
        }
        Ok(())
    }

    fn print(&self, test: Option<SequentialTest>) -> Result<()> {
        let (mut out, [first_time, second_time], [first_forfeits, second_forfeits]) =
            (stdout(), self.lost_on_time, self.forfeits);
        writeln!(
            out,
            "lost on time {first_time}/{second_time}, forfeited {first_forfeits}/{second_forfeits}"
        )?;
        let [first_ms, second_ms] = [0, 1]
            .map(|player| self.thinking[player].as_secs_f64() * 1000.0 / self.turns[player].max(1) as f64);
        writeln!(out, "mean time a turn {first_ms:.1}/{second_ms:.1} ms")?;
        if let Some(test) = test {
            let verdict = self.verdict.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            writeln!(
                out,
                "sequential test {verdict}: log-likelihood ratio {:.2}",
                test.log_likelihood_ratio(&self.tally)
            )?;
        }
        Ok(writeln!(out, "{}", self.tally)?)
    }
}
