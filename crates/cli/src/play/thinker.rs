//! The engine, as the opponent and as the giver of hints.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result};
use avalanche_engine::{Control, Engine, Level, Limits};
use avalanche_rules::{Game, Turn};
use avalanche_study::book;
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

    /// The opponent's turn: from the book, so that games vary, or else by search.
    pub fn reply(&mut self, game: &Game, level: Level) -> Result<Turn> {
        let from_book = book::pick(game.position(), level, self.random.u64(..));
        from_book.map_or_else(|| self.best(game, level, Vec::new()), Ok)
    }

    /// The turn that a level finds best among `turns`, or among all if there are none.
    pub fn best(&mut self, game: &Game, level: Level, turns: Vec<Turn>) -> Result<Turn> {
        let mut limits = Limits::default();
        limits.time = (level == Level::FULL).then_some(self.time);
        limits.level = level;
        limits.turns = turns;
        limits.seed = self.random.u64(..);
        let control = Control::new();
        if let Some(latest) = self.hurry.as_ref().filter(|_| level == Level::FULL) {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = control.clone();
            output::progress(if self.time > DEFAULT_TIME {
                "Thinking… (Ctrl-C hurries it)"
            } else {
                "Thinking…"
            });
        }
        self.engine.search(game, &limits, &control, |_| {}).best().context("the game is over")
    }
}
