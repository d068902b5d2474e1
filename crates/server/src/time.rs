//! The two kinds of time: the calendar's, and that by which players' clocks run.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant, SystemTime},
};

use crate::lock;

/// While one write takes longer than this, nobody can play or hear of a turn.
const SLOWEST_WRITE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(500);
/// A server that has not ticked for this long is asleep. Windows counts sleep as time, and so does every
/// system for a process that is suspended.
const LONGEST_TICK: Duration = Duration::from_secs(1);

/// Milliseconds for which a data folder has been served, over all its runs. Clocks run by this, so
/// time during which the server is down is charged to no one, and a start rewrites no game.
pub struct Uptime(Mutex<Stopwatch>);

#[derive(Default)]
struct Stopwatch {
    before: Duration,
    running_since: Option<Instant>,
    /// When the write under way will have taken too long.
    stalls_at: Option<Instant>,
    ended_at: Option<Instant>,
}

impl Stopwatch {
    fn read(&self, now: Instant) -> Duration {
        let until = self.stalls_at.into_iter().chain(self.ended_at).fold(now, Instant::min);
        let run = self.running_since.map_or(Duration::ZERO, |since| until.saturating_duration_since(since));
        self.before + run.min(LONGEST_TICK)
    }

    fn tick(&mut self, now: Instant) {
        self.before = self.read(now);
        self.running_since = self.running_since.and(Some(now));
    }

    fn begin_write(&mut self, now: Instant) {
        self.stalls_at = Some(now + SLOWEST_WRITE);
    }

    fn end_write(&mut self, has_succeeded: bool, now: Instant) {
        self.before = self.read(now);
        (self.running_since, self.stalls_at) = (has_succeeded.then_some(now), None);
    }
}

impl Uptime {
    pub fn resuming_at(before: u64) -> Uptime {
        let (before, running_since) = (Duration::from_millis(before), Some(Instant::now()));
        Uptime(Mutex::new(Stopwatch { before, running_since, ..Stopwatch::default() }))
    }

    pub fn now(&self) -> u64 {
        lock(&self.0).read(Instant::now()).as_millis() as u64
    }

    /// Keeps it running for as long as the server does.
    pub async fn stay_awake(self: Arc<Uptime>) {
        loop {
            tokio::time::sleep(TICK).await;
            lock(&self.0).tick(Instant::now());
        }
    }

    pub fn last_write_succeeded(&self) -> bool {
        lock(&self.0).running_since.is_some()
    }

    /// Stands still while a write stalls, and from one that fails until one that succeeds: a server
    /// that cannot store a turn is as good as down.
    pub fn around_write<T, E>(&self, write: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        lock(&self.0).begin_write(Instant::now());
        let outcome = write();
        lock(&self.0).end_write(outcome.is_ok(), Instant::now());
        outcome
    }

    /// Stands still for the rest of this run.
    pub fn end(&self) {
        lock(&self.0).ended_at.get_or_insert_with(Instant::now);
    }
}

/// Milliseconds since 1970.
pub fn wall_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uptime_leaves_out_a_stalled_write_and_the_time_after_a_failed_one() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut watch = Stopwatch { running_since: Some(start), ..Stopwatch::default() };
        watch.tick(at(1));
        watch.begin_write(at(1));
        watch.tick(at(2));
        assert_eq!(watch.read(at(30)).as_millis(), 1500);
        watch.end_write(true, at(30));
        watch.end_write(false, at(31));
        watch.tick(at(32));
        assert_eq!(watch.read(at(60)).as_millis(), 2500);
        watch.end_write(true, at(60));
        watch.ended_at = Some(at(61));
        watch.end_write(true, at(62));
        assert_eq!(watch.read(at(90)).as_millis(), 3500);
    }

    #[test]
    fn uptime_leaves_out_sleep() {
        let start = Instant::now();
        let at = |ticks| start + TICK * ticks;
        let mut watch = Stopwatch { running_since: Some(start), ..Stopwatch::default() };
        (1..=10).for_each(|ticks| watch.tick(at(ticks)));
        assert_eq!([10, 7200].map(|ticks| watch.read(at(ticks)).as_millis()), [5000, 6000]);
        watch.tick(at(7200));
        assert_eq!(watch.read(at(7201)).as_millis(), 6500);
    }
}
