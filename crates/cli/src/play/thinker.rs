//! The engine, as the opponent and as the giver of hints.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context as _, Result};
use avalanche_app::{Context, live::LiveGame};
use avalanche_engine::{Control, Engine, Level, Limits};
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
    pub fn new(threads: usize, time: Option<Duration>, random: Rng) -> Result<Thinker> {
        let engine = search::engine(threads, search::DEFAULT_HASH_MB)?;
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
        let is_full = live.engine().is_some_and(|(_, level)| level == Level::FULL);
        let (control, seed) = (&if is_full { self.hurried() } else { Control::new() }, self.random.u64(..));
        let context = Context { engine: &mut self.engine, control, seed, now: &|| 0, report: &drop };
        Ok(live.engines_turn(is_full.then_some(self.time), context)?)
    }

    pub fn best_of(&mut self, game: &Game, turns: Vec<Turn>) -> Result<Turn> {
        let mut limits = Limits::default();
        (limits.time, limits.turns) = (Some(self.time), turns);
        self.engine.search(game, &limits, &self.hurried(), |_| {}).best().context("the game is over")
    }

    /// The control of a search that is long enough to be announced and hurried.
    fn hurried(&self) -> Control {
        let control = Control::new();
        if let Some(latest) = &self.hurry {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
            output::progress(if self.time > DEFAULT_TIME {
                "Thinking… (Ctrl-C hurries it)"
            } else {
                "Thinking…"
            });
        }
        control
    }
}
