//! Two players, each opening played twice with the colours swapped.

pub mod player;
pub mod referee;
pub mod statistics;
pub mod time_control;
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
    player::{OurPlayer, Player, Settings},
    referee::{Ending, Played, Seat},
    statistics::{Pentanomial, Sprt},
    time_control::TimeControl,
    uci::UciPlayer,
};
use crate::{
    adjudication::Adjudicator,
    files,
    openings::{self, LevelOpenings},
    progress::Progress,
    shard::ShardWriter,
    threads::{Threads, rng_for},
};

#[derive(clap::Args)]
#[command(after_help = "\
A player is our engine or another program:
  default                          the engine as it is built
  network=new.bin,level=7          with settings: network, endings, level, elo, threads, hash, or any search constant
  constants=tuned.txt              with the constants that `tune` found
  'uci:./old/avalanche-chess uci'  a command that speaks UCI

A level or an Elo still stops at --tc, so give it room: --tc 10000000nodes.

Examples:
  avalanche-lab match network=new.bin default --sprt 0,10
  avalanche-lab match default 'uci:./rival' --tc 10ms --second-tc 80ms --games 200 --pgn games.pgn")]
pub struct Options {
    /// The player whose score is given
    first: String,
    /// Its opponent
    second: String,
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
    /// Also adjudicate by the endgame tables in this folder. The players have only those of their settings
    #[arg(long, value_name = "DIR", requires = "adjudicate")]
    endings: Option<PathBuf>,
    /// How many seconds past its time a program may stay silent before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    timeout: u16,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Also keep the games as shards in this folder
    #[arg(long, value_name = "DIR")]
    shards: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// A player as the command line names it.
enum PlayerSpec {
    Ours(Box<Settings>),
    Uci(Vec<String>),
}

impl PlayerSpec {
    fn parse(text: &str) -> Result<PlayerSpec> {
        let Some(command) = text.strip_prefix("uci:") else {
            return Ok(PlayerSpec::Ours(Box::new(Settings::parse(text)?)));
        };
        let words = avalanche_uci::words(command);
        Ok(PlayerSpec::Uci(words.with_context(|| format!("{command:?} is not a command"))?))
    }

    /// Whether its games are fit to train on.
    fn is_ours_at_full_strength(&self) -> bool {
        matches!(self, PlayerSpec::Ours(settings) if settings.elo.is_none())
    }

    /// `timeout` is how long a program may stay silent beyond its time.
    fn start(&self, timeout: Duration) -> Result<Box<dyn Player>> {
        Ok(match self {
            PlayerSpec::Ours(settings) => Box::new(OurPlayer::new(settings)?),
            PlayerSpec::Uci(command) => Box::new(UciPlayer::start(command, timeout)?),
        })
    }
}

#[derive(Default)]
struct Standings {
    results: Pentanomial,
    verdict: Option<bool>,
    /// For the first player and the second.
    lost_on_time: [u64; 2],
    forfeits: [u64; 2],
    thinking: [Duration; 2],
    turns: [usize; 2],
    pgn: Option<File>,
}

pub fn run(options: &Options) -> Result<()> {
    let specs = [PlayerSpec::parse(&options.first)?, PlayerSpec::parse(&options.second)?];
    ensure!(
        options.shards.is_none() || specs.iter().all(PlayerSpec::is_ours_at_full_strength),
        "--shards needs our own engine at full strength on both sides"
    );
    let tables = files::endgame_tables(options.endings.as_deref())?;
    let tcs = [options.tc, options.second_tc.unwrap_or(options.tc)];
    let pairs = options.games.unwrap_or(if options.sprt.is_some() { 20_000 } else { 200 }).div_ceil(2);
    let open = |path: &PathBuf| {
        let file = File::options().create(true).append(true).open(path);
        file.with_context(|| format!("cannot write {}", path.display()))
    };
    let standings =
        Mutex::new(Standings { pgn: options.pgn.as_ref().map(open).transpose()?, ..Standings::default() });
    let (shards, progress) =
        (ShardWriter::new(options.shards.as_deref())?, Progress::new(0, 2 * pairs, "games"));
    let names =
        [0, 1].map(|player| format!("{} at {}", [&options.first, &options.second][player], tcs[player]));

    options.threads.share(pairs, |queue| {
        let timeout = Duration::from_secs(options.timeout.into());
        let (mut first, mut second) = (specs[0].start(timeout)?, specs[1].start(timeout)?);
        let mut openings = LevelOpenings::new(options.opening_turns, options.opening_margin);
        let mut adjudicator = options.adjudicate.then(|| Adjudicator::new(&tables));
        for number in queue.numbers() {
            let mut rng = rng_for(options.seed, number);
            let variant = options.variant.unwrap_or_else(|| openings::any_variant(&mut rng));
            let opening = openings.next(variant, &mut rng);
            let seats = [Seat { player: &mut *first, tc: tcs[0] }, Seat { player: &mut *second, tc: tcs[1] }];
            let pair = referee::play_pair(&opening, seats, rng.u64(..), adjudicator.as_mut());

            let mut standings = standings.lock().unwrap_or_else(PoisonError::into_inner);
            standings.add(&pair, &names, number + 1, &progress)?;
            standings.verdict =
                standings.verdict.or(options.sprt.and_then(|sprt| sprt.verdict(&standings.results)));
            if standings.verdict.is_some() {
                queue.close();
            }
            progress.advance(2, standings.results.to_string());
            shards.keep(referee::fit_to_train_on(pair))?;
        }
        Ok(())
    })?;
    shards.finish()?;
    drop(progress);
    standings.into_inner()?.print(options.sprt)
}

impl Standings {
    fn add(
        &mut self,
        pair: &[Played; 2],
        names: &[String; 2],
        round: u64,
        progress: &Progress,
    ) -> Result<()> {
        self.results.add_pair(referee::half_points(pair));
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

    fn print(&self, sprt: Option<Sprt>) -> Result<()> {
        let (mut out, Standings { lost_on_time: late, forfeits, .. }) = (stdout(), self);
        writeln!(out, "lost on time {}/{}, forfeited {}/{}", late[0], late[1], forfeits[0], forfeits[1])?;
        let [first_ms, second_ms] = [0, 1]
            .map(|player| self.thinking[player].as_secs_f64() * 1000.0 / self.turns[player].max(1) as f64);
        writeln!(out, "mean time a turn {first_ms:.1}/{second_ms:.1} ms")?;
        if let Some(sprt) = sprt {
            let verdict = self.verdict.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            let llr = sprt.llr(&self.results);
            writeln!(out, "sequential test {verdict}: SPRT log-likelihood ratio {llr:.2}")?;
        }
        Ok(writeln!(out, "{}", self.results)?)
    }
}
