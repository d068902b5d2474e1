//! Our engine as a player.

use std::{
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use avalanche_endings::Tables;
use avalanche_engine::{
    Clock, Control, Elo, Engine, Level, Limits, MAX_HASH_MB, MAX_THREADS, Score,
    raw::{self, Parameters, weights::Network},
};
use avalanche_matches::{Player, Request, TimeControl};
use avalanche_rules::{Game, Position, Turn, Variant};

use crate::{constants::Constants, files};

/// What the referee's own work costs a player each turn, at most.
const OVERHEAD: Duration = Duration::from_millis(10);

/// Our engine, as one side of a match wants it.
#[derive(Clone)]
pub struct Settings {
    network: Arc<Network>,
    pub tables: Tables,
    pub parameters: Parameters,
    /// With none, full strength.
    pub elo: Option<Elo>,
    threads: usize,
    hash_mb: usize,
}

impl Settings {
    /// Reads `default`, or `NAME=VALUE` pairs separated by commas.
    pub fn parse(text: &str) -> Result<Settings> {
        let mut settings = Settings {
            network: Network::embedded(),
            tables: Tables::default(),
            parameters: Parameters::default(),
            elo: None,
            threads: 1,
            hash_mb: 4,
        };
        let mut named = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !matches!(*pair, "" | "default")) {
            let (name, value) = pair
                .split_once('=')
                .ok_or_else(|| anyhow!("{pair:?} is not default, uci:COMMAND or NAME=VALUE"))?;
            let meaning = if name == "level" { "elo" } else { name };
            ensure!(!named.contains(&meaning), "{pair:?} undoes an earlier setting of {text:?}");
            named.push(meaning);
            settings.set(name, value).with_context(|| format!("cannot set {pair:?}"))?;
        }
        ensure!(
            settings.elo.is_none() || settings.threads == 1,
            "{text:?}: a limited strength has one thread"
        );
        Ok(settings)
    }

    /// Full strength, with the network in a file or else the engine's own.
    pub fn of_network(path: Option<&Path>, hash_mb: usize) -> Result<Settings> {
        let network = path.map_or_else(|| Ok(Network::embedded()), Network::read)?;
        Ok(Settings { network, hash_mb, ..Settings::parse("default")? })
    }

    pub fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash_mb(self.hash_mb)?;
        engine.set_threads(self.threads);
        raw::set_network(&mut engine, self.network.clone());
        raw::set_endings(&mut engine, self.tables.clone());
        raw::set_parameters(&mut engine, self.parameters.clone());
        Ok(engine)
    }

    /// The checksum of a short search, which tells this engine from one with another network or search.
    pub fn fingerprint(&self) -> Result<u32> {
        let mut limits = Limits::default();
        limits.nodes = Some(10_000);
        let game = Game::new(Position::default());
        let mut trace = String::new();
        self.engine()?.search(&game, &limits, &Control::new(), |report| {
            trace += &format!("{} {:?}", report.nodes, report.lines);
        });
        Ok(crc32fast::hash(trace.as_bytes()))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let up_to = |most: usize| {
            let number = value.parse().ok().filter(|number| (1..=most).contains(number));
            number.with_context(|| format!("use a number from 1 to {most}"))
        };
        match (name, self.parameters.get_mut(name)) {
            (_, Some(parameter)) => {
                let value = value.parse::<i16>().ok();
                *parameter = value.context("a constant is a whole number from -32768 to 32767")?.into();
            }
            ("constants", _) => self.parameters = Constants::read(Path::new(value))?.parameters(),
            ("network", _) => self.network = Network::read(Path::new(value))?,
            ("endings", _) => self.tables = files::endgame_tables(Some(Path::new(value)))?,
            ("level", _) => self.elo = value.parse::<Level>()?.elo(),
            ("elo", _) => self.elo = Some(value.parse()?),
            ("threads", _) => self.threads = up_to(MAX_THREADS)?,
            ("hash", _) => self.hash_mb = up_to(MAX_HASH_MB)?,
            _ => {
                let constants: Vec<&str> = Parameters::TUNABLE.iter().map(|tunable| tunable.name).collect();
                bail!(
                    "the settings are network, constants, endings, level, elo, threads, hash, {}",
                    constants.join(", ")
                );
            }
        }
        Ok(())
    }
}

pub struct OurPlayer {
    pub engine: Engine,
    elo: Option<Elo>,
    seed: u64,
}

impl OurPlayer {
    pub fn new(settings: &Settings) -> Result<OurPlayer> {
        Ok(OurPlayer { engine: settings.engine()?, elo: settings.elo, seed: 0 })
    }
}

impl Player for OurPlayer {
    fn new_game(&mut self, _: Variant, seed: u64) -> Result<()> {
        self.engine.clear();
        self.seed = seed;
        Ok(())
    }

    fn think(&mut self, request: &Request) -> Result<(Turn, Option<Score>)> {
        let (game, mut limits) = (request.game, Limits::default());
        (limits.elo, limits.seed, limits.overhead) =
            (self.elo, self.seed.wrapping_add(game.turns().len() as u64), OVERHEAD);
        match request.tc {
            TimeControl::Nodes(nodes) => limits.nodes = Some(nodes),
            TimeControl::Time(time) => limits.time = Some(time),
            TimeControl::Clock { increment, .. } => {
                limits.clock =
                    Some(Clock::new(request.clocks[game.position().side_to_move().index()], increment));
            }
        }
        let search = AssertUnwindSafe(|| self.engine.search(game, &limits, &Control::new(), |_| {}));
        let report = panic::catch_unwind(search).map_err(|_| anyhow!("it panicked"))?;
        Ok((report.best().context("it found no turn")?, Some(report.lines[0].score)))
    }
}

#[test]
fn a_setting_that_would_not_be_heeded_is_refused() {
    for (text, cause) in [
        ("threads=0", "from 1 to 256"),
        ("threads=257", "from 1 to 256"),
        ("hash=0", "from 1 to 131072"),
        ("elo=2800,level=1", "\"level=1\" undoes"),
        ("hash=8,hash=4", "\"hash=4\" undoes"),
        ("threads=2,elo=1500", "one thread"),
    ] {
        let error = format!("{:#}", Settings::parse(text).err().expect(text));
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(Settings::parse("level=8,threads=2,hash=8").unwrap().threads, 2);
}
