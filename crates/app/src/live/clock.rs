//! Time controls, and the clocks that keep them.

use avalanche_rules::Color;

pub const DAY_MS: u64 = 86_400_000;
/// A takeback takes no clock below this, so that agreeing to one never loses the game.
const LEAST_AFTER_TAKEBACK: u64 = 5_000;

/// Seconds for the game and for each turn, or days for each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = r#"a clock is {"initial": SECONDS, "increment": SECONDS} or {"days": DAYS}, in whole numbers"#
)]
pub enum TimeControl {
    Live {
        initial: u32,
        #[serde(default)]
        increment: u32,
    },
    Correspondence {
        days: u32,
    },
}

/// Both players' clocks. All times are milliseconds, and instants count from wherever the shell likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// What each side had when its clock last stopped.
    pub banked: [u64; 2],
    /// Whose clock runs, and since when. That is still to come during a vacation.
    pub running: Option<(Color, u64)>,
}

impl TimeControl {
    const MAX_INITIAL: u32 = 3 * 3600;
    const MAX_INCREMENT: u32 = 180;
    const MAX_DAYS: u32 = 60;

    pub(crate) fn check(self) -> Result<TimeControl, String> {
        let within = |name: &str, value: u32, least: u32, most: u32| {
            let fits = (least..=most).contains(&value);
            fits.then_some(self)
                .ok_or(format!("the clock's \"{name}\" must be from {least} to {most}, not {value}"))
        };
        match self {
            TimeControl::Live { initial, increment } => within("initial", initial, 1, Self::MAX_INITIAL)
                .and(within("increment", increment, 0, Self::MAX_INCREMENT)),
            TimeControl::Correspondence { days } => within("days", days, 1, Self::MAX_DAYS),
        }
    }

    pub fn is_live(self) -> bool {
        matches!(self, TimeControl::Live { .. })
    }

    pub fn initial_ms(self) -> u64 {
        match self {
            TimeControl::Live { initial, .. } => u64::from(initial) * 1000,
            TimeControl::Correspondence { days } => u64::from(days) * DAY_MS,
        }
    }

    pub(super) fn increment(self) -> u64 {
        match self {
            TimeControl::Live { increment, .. } => u64::from(increment) * 1000,
            TimeControl::Correspondence { .. } => 0,
        }
    }
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, banked: [control.initial_ms(); 2], running: None }
    }

    pub fn remaining(&self, color: Color, now: u64) -> u64 {
        let used =
            self.running.filter(|&(side, _)| side == color).map(|(_, since)| now.saturating_sub(since));
        self.banked[color.index()].saturating_sub(used.unwrap_or(0))
    }

    /// When the running clock reaches zero.
    pub fn deadline(&self) -> Option<u64> {
        self.running.map(|(side, since)| since + self.banked[side.index()])
    }

    pub(super) fn stop(&mut self, now: u64) {
        self.banked = Color::ALL.map(|color| self.remaining(color, now));
        self.running = None;
    }

    pub(super) fn start(&mut self, side: Color, now: u64) {
        if let TimeControl::Correspondence { .. } = self.control {
            self.banked = [self.control.initial_ms(); 2];
        }
        self.running = Some((side, now));
    }

    pub(super) fn pause(&mut self, now: u64, until: u64) {
        let running = self.running.map(|(side, _)| (side, until));
        self.stop(now);
        self.running = running;
    }

    /// Stops the clock at the end of a turn, and adds the increment if it was running.
    pub(super) fn press(&mut self, now: u64) {
        if let Some((side, _)) = self.running {
            self.stop(now);
            self.banked[side.index()] += self.control.increment();
        }
    }

    /// Removes the increment that a turn earned, from a clock that is stopped.
    pub(super) fn unpress(&mut self, side: Color) {
        let banked = &mut self.banked[side.index()];
        let least = LEAST_AFTER_TAKEBACK.min(self.control.initial_ms()).min(*banked);
        *banked = banked.saturating_sub(self.control.increment()).max(least);
    }
}
