//! Time management.

use web_time::{Duration, Instant};

use crate::{Clock, Control, Limits};

/// The turns that a player is expected still to make, at any point of a game.
const EXPECTED_TURNS: u32 = 18;

pub struct TimeManager {
    started: Instant,
    /// When the player's own clock began to run: later than `started` after pondering.
    charged_from: Instant,
    /// The usual time after which no new depth is begun.
    soft_limit: Option<Duration>,
    hard_limit: Option<Duration>,
}

/// The soft and the hard limit for one turn.
fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let year = Duration::from_secs(365 * 86_400);
    let usable = clock.remaining.min(year).saturating_sub(overhead);
    let turns = clock.turns_to_go.map_or(EXPECTED_TURNS, |turns| turns.min(EXPECTED_TURNS) + 1);
    let share = usable / turns + clock.increment.min(year).saturating_sub(overhead / 2) * 3 / 4;
    let hard_limit = (share * 4).min(usable * 3 / 5);
    ((share * 7 / 10).min(hard_limit), hard_limit)
}

impl TimeManager {
    pub fn new(limits: &Limits, started: Instant) -> TimeManager {
        let (soft_limit, hard_limit) = limits.clock.map(|clock| budget(clock, limits.overhead)).unzip();
        TimeManager {
            started,
            charged_from: started,
            soft_limit,
            hard_limit: hard_limit.into_iter().chain(limits.time).min(),
        }
    }

    pub fn is_on_a_clock(&self) -> bool {
        self.soft_limit.is_some()
    }

    /// Pondering that has already taken longer than the turn deserves ends as soon as the clock starts.
    pub fn is_past_hard_limit(&mut self, control: &Control) -> bool {
        let Some(hard_limit) = self.hard_limit else { return false };
        if control.is_pondering() {
            self.charged_from = Instant::now();
            return false;
        }
        let pondered = self.charged_from - self.started;
        self.charged_from.elapsed() >= hard_limit
            || self.soft_limit.is_some_and(|soft_limit| pondered > 2 * soft_limit)
    }

    /// A best move that has stood for several depths needs less time, and a falling value more.
    pub fn is_past_soft_limit(&self, control: &Control, stable_depths: u32, value_drop: i32) -> bool {
        let stability = [1.7, 1.3, 1.1, 0.95, 0.85, 0.75][stable_depths.min(5) as usize];
        let falling_eval = (1.0 + f64::from(value_drop) / 200.0).clamp(0.9, 1.5);
        !control.is_pondering()
            && self.soft_limit.is_some_and(|soft_limit| {
                self.started.elapsed() >= soft_limit.mul_f64(stability * falling_eval)
            })
    }
}

#[test]
fn the_hard_limit_leaves_time_on_any_clock() {
    let overhead = Duration::from_millis(10);
    for remaining in [0, 1, 15, 2_000, u64::MAX].map(Duration::from_millis) {
        for increment in [Duration::ZERO, Duration::from_secs(30), Duration::MAX] {
            for turns_to_go in [0, 1, 40, u32::MAX] {
                let (soft_limit, hard_limit) =
                    budget(Clock::new(remaining, increment).with_turns_to_go(turns_to_go), overhead);
                assert!(soft_limit <= hard_limit && hard_limit <= remaining.saturating_sub(overhead));
            }
        }
    }
}
