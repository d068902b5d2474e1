//! The engine, as the opponent and as the giver of hints.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::Result;
use avalanche_app::{
    Context,
    live::{LiveGame, Strength},
};
use avalanche_endings::Tables;
use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, Turn};
use fastrand::Rng;

use crate::{output, search};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub struct Thinker {
    engine: Engine,
    time: Duration,
    random: Rng,
    /// The latest search's control, if Ctrl-C can reach it.
    hurry: Option<Arc<Mutex<Control>>>,
}

impl Thinker {
    pub fn new(threads: usize, time: Option<Duration>, tables: &Tables, random: Rng) -> Result<Thinker> {
        let engine = search::engine(threads, search::DEFAULT_HASH_MB, tables)?;
        Ok(Thinker { engine, time: time.unwrap_or(DEFAULT_TIME), random, hurry: None })
    }

    /// Makes Ctrl-C during a search end that search, and not the program with its game.
    pub fn hurry_on_interrupt(&mut self) {
        let latest = Arc::new(Mutex::new(Control::new()));
        let shared = Arc::clone(&latest);
        let stop = move || shared.lock().unwrap_or_else(PoisonError::into_inner).stop();
        self.hurry = ctrlc::set_handler(stop).is_ok().then_some(latest);
    }

    /// Only the full level needs a limit on its time.
    pub fn reply(&mut self, live: &LiveGame) -> Result<Turn> {
        let time = live.engine().filter(|&(_, strength)| strength == Strength::FULL).map(|_| self.time);
        self.think(time.is_some(), |context| live.engines_turn(time, context))
    }

    pub fn best_of(&mut self, game: &Game, turns: Vec<Turn>) -> Result<Turn> {
        let time = self.time;
        self.think(true, |mut context| Ok(context.best_of(game, turns, time)?.0))
    }

    /// A long search is announced, and can be hurried.
    fn think(
        &mut self,
        is_long: bool,
        task: impl FnOnce(Context<Turn>) -> avalanche_app::Result<Turn>,
    ) -> Result<Turn> {
        let (control, seed) = (&Control::new(), self.random.u64(..));
        if let Some(latest) = self.hurry.as_ref().filter(|_| is_long) {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
            let how = if self.time > DEFAULT_TIME { " (Ctrl-C hurries it)" } else { "" };
            output::progress(format_args!("Thinking…{how}"));
        }
        Ok(task(Context { engine: &mut self.engine, control, seed, now: &|| 0, report: &drop })?)
    }
}
