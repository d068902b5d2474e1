//! How much one request or one client may ask for. docs/api.md lists these figures.

use std::{
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use crate::lock;

pub const BODY_BYTES: usize = 16 << 10;
/// For a body that carries a whole game.
pub const GAME_BODY_BYTES: usize = 2 << 20;
pub const UPLOAD_BYTES: usize = 32 << 20;
pub const UPLOADED_BYTES_AN_HOUR: u32 = 256 << 20;
pub const UPLOADS_AT_ONCE: usize = 2;
pub const ARCHIVE_GAMES: usize = 200_000;
pub const TAGS: usize = 100;
pub const NAME_CHARACTERS: usize = 40;
pub const MESSAGE_CHARACTERS: usize = 500;
pub const MESSAGES_A_GAME: usize = 2_000;
/// For each seat, counting messages and offers together.
pub const REMARKS_A_MINUTE: u32 = 30;
pub const DEVICES_A_SEAT: usize = 16;
pub const SPECTATORS_A_GAME: usize = 500;
/// From each address but the server's own. Behind a proxy, only sockets and waiting requests count.
const CONNECTIONS_AN_ADDRESS: usize = 1_000;
/// For each lane of the engine pool, counting jobs that run and jobs that wait.
pub const ENGINE_JOBS: usize = 128;
pub const ENGINE_JOBS_AN_ADDRESS: usize = 32;
pub const STUDY_JOBS_AN_ADDRESS: usize = 8;
pub const ENGINE_JOB_TIME: Duration = Duration::from_secs(600);

pub fn connections_from(address: IpAddr) -> usize {
    if address.is_loopback() { usize::MAX } else { CONNECTIONS_AN_ADDRESS }
}

/// Lets each key spend an allowance at once, and earn it back evenly over a period.
pub struct Rate<K> {
    allowance: u32,
    period: Duration,
    ledger: Mutex<Ledger<K>>,
}

struct Ledger<K> {
    /// When each key will have its whole allowance again.
    repaid: HashMap<K, Instant>,
    sweep_at: usize,
}

impl<K: Hash + Eq> Rate<K> {
    pub fn new(allowance: u32, period: Duration) -> Rate<K> {
        let ledger = Mutex::new(Ledger { repaid: HashMap::new(), sweep_at: 1024 });
        Rate { allowance: allowance.max(1), period, ledger }
    }

    /// Fails with the time to wait.
    pub fn spend(&self, key: K, cost: u32, now: Instant) -> Result<(), Duration> {
        let mut ledger = lock(&self.ledger);
        if ledger.repaid.len() >= ledger.sweep_at {
            ledger.repaid.retain(|_, repaid| *repaid > now);
            ledger.sweep_at = 1024 + 2 * ledger.repaid.len();
        }
        let repaid = ledger.repaid.entry(key).or_insert(now);
        let debt = repaid.saturating_duration_since(now) + self.period * cost / self.allowance;
        if debt > self.period {
            return Err(debt - self.period);
        }
        *repaid = now + debt;
        Ok(())
    }
}

/// Counts what each key holds at present.
pub struct Tally<K>(Arc<Mutex<HashMap<K, usize>>>);

/// Counts in a [`Tally`] until it is dropped.
pub struct Counted<K: Hash + Eq> {
    counts: Arc<Mutex<HashMap<K, usize>>>,
    key: K,
}

impl<K> Default for Tally<K> {
    fn default() -> Tally<K> {
        Tally(Arc::default())
    }
}

impl<K: Hash + Eq + Clone> Tally<K> {
    /// Adds one, unless the key has `most` already.
    pub fn take(&self, key: K, most: usize) -> Option<Counted<K>> {
        let mut counts = lock(&self.0);
        if counts.get(&key).copied().unwrap_or(0) >= most {
            return None;
        }
        *counts.entry(key.clone()).or_default() += 1;
        Some(Counted { counts: Arc::clone(&self.0), key })
    }
}

impl<K: Hash + Eq> Drop for Counted<K> {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        match counts.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_earned_back_and_each_key_has_its_own() {
        let (rate, start) = (Rate::new(3, Duration::from_secs(60)), Instant::now());
        assert_eq!(rate.spend('a', 3, start), Ok(()));
        assert_eq!(rate.spend('a', 1, start), Err(Duration::from_secs(20)));
        assert_eq!(rate.spend('b', 1, start), Ok(()));
        assert_eq!(rate.spend('a', 1, start + Duration::from_secs(20)), Ok(()));
        assert!(rate.spend('a', 1, start + Duration::from_secs(21)).is_err());
    }

    #[test]
    fn a_tally_frees_a_place_when_it_is_dropped() {
        let tally = Tally::default();
        let held = [tally.take('a', 2), tally.take('a', 2)];
        assert!(held.iter().all(Option::is_some) && tally.take('a', 2).is_none());
        drop(held);
        assert!(lock(&tally.0).is_empty());
    }
}
