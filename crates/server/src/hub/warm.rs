//! Keeps a game's engine between its turns, so that each search begins with what the last one learnt.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, Weak},
};

use avalanche_engine::Engine;
use tokio::time::{Instant, sleep_until};

use crate::{limits, lock};

/// By game, the one that has waited longest first.
#[derive(Default)]
pub struct WarmEngines(Mutex<VecDeque<Kept>>);

struct Kept {
    game: String,
    engine: Engine,
    until: Instant,
}

impl WarmEngines {
    pub fn take(&self, game: &str) -> Option<Engine> {
        let mut engines = lock(&self.0);
        let index = engines.iter().position(|kept| kept.game == game)?;
        engines.remove(index).map(|kept| kept.engine)
    }

    pub fn keep(self: &Arc<WarmEngines>, game: String, engine: Engine) {
        let (mut engines, until) = (lock(&self.0), Instant::now() + limits::WARM_ENGINE_TIME);
        if engines.len() >= limits::WARM_ENGINES {
            engines.pop_front();
        }
        engines.push_back(Kept { game, engine, until });
        tokio::spawn(WarmEngines::expire(Arc::downgrade(self), until));
    }

    /// An idle server holds no transposition table.
    async fn expire(engines: Weak<WarmEngines>, at: Instant) {
        sleep_until(at).await;
        if let Some(engines) = engines.upgrade() {
            lock(&engines.0).retain(|kept| kept.until > at);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_engine_is_kept_for_its_own_game_until_time_or_room_runs_out() {
    let warm = Arc::new(WarmEngines::default());
    for game in 0..=limits::WARM_ENGINES {
        warm.keep(game.to_string(), Engine::new());
    }
    assert!(warm.take("0").is_none() && warm.take("other").is_none());

    tokio::time::sleep(limits::WARM_ENGINE_TIME / 2).await;
    let engine = warm.take("1").unwrap();
    assert!(warm.take("1").is_none());
    warm.keep("1".into(), engine);

    tokio::time::sleep(limits::WARM_ENGINE_TIME * 3 / 4).await;
    assert!(warm.take("2").is_none() && warm.take("1").is_some());
}
