//! The two kinds of time: the calendar's, and that by which players' clocks run.

use std::{
    sync::Mutex,
    time::{Instant, SystemTime},
};

use crate::lock;

/// Milliseconds for which a data folder has been served, over all its runs. Clocks run by this, so
/// time during which the server is down is charged to no one, and a start rewrites no game.
pub struct Uptime(Mutex<Stopwatch>);

struct Stopwatch {
    before: u64,
    running_since: Option<Instant>,
}

impl Stopwatch {
    fn read(&self) -> u64 {
        self.before + self.running_since.map_or(0, |since| since.elapsed().as_millis() as u64)
    }
}

impl Uptime {
    pub fn resuming_at(before: u64) -> Uptime {
        Uptime(Mutex::new(Stopwatch { before, running_since: Some(Instant::now()) }))
    }

    pub fn now(&self) -> u64 {
        lock(&self.0).read()
    }

    pub fn is_running(&self) -> bool {
        lock(&self.0).running_since.is_some()
    }

    /// A server that cannot store a turn is as good as down.
    pub fn set_running(&self, running: bool) {
        let mut watch = lock(&self.0);
        if running != watch.running_since.is_some() {
            *watch = Stopwatch { before: watch.read(), running_since: running.then(Instant::now) };
        }
    }
}

/// Milliseconds since 1970.
pub fn wall_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as u64)
}

pub const DAY_MS: u64 = 86_400_000;

/// The day in UTC, as PGN writes it.
pub fn pgn_date(wall_clock: u64) -> String {
    let is_leap =
        |year: u64| year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let (mut year, mut month, mut days) = (1970, 0, wall_clock / DAY_MS);
    loop {
        let length = [31, 28 + u64::from(is_leap(year)), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return format!("{year:04}.{:02}.{:02}", month + 1, days + 1);
        }
        days -= length;
        month = (month + 1) % 12;
        year += u64::from(month == 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_know_leap_years() {
        assert_eq!(pgn_date(0), "1970.01.01");
        assert_eq!(pgn_date(951_782_400_000), "2000.02.29");
        assert_eq!(pgn_date(1_798_761_599_999), "2026.12.31");
        assert_eq!(pgn_date(4_107_542_400_000), "2100.03.01");
    }
}
