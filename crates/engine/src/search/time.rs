//! How long to think.

use web_time::{Duration, Instant};

use crate::{Clock, Control, Limits};

/// The turns that a player is expected still to make, at any point of a game.
const EXPECTED_TURNS: u32 = 18;

pub struct Timer {
    started: Instant,
    /// When the player's own clock began to run: later than `started` after pondering.
    charged_from: Instant,
    /// The usual time after which no new depth is begun.
    target: Option<Duration>,
    deadline: Option<Duration>,
}

/// The target and the deadline for one turn.
fn budget(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let year = Duration::from_secs(365 * 86_400);
    let usable = clock.remaining.min(year).saturating_sub(overhead);
    let turns = clock.turns_to_go.map_or(EXPECTED_TURNS, |turns| turns.min(EXPECTED_TURNS) + 1);
    let share = usable / turns + clock.increment.min(year).saturating_sub(overhead / 2) * 3 / 4;
    let deadline = (share * 4).min(usable * 3 / 5);
    ((share * 7 / 10).min(deadline), deadline)
}

impl Timer {
    pub fn new(limits: &Limits, started: Instant) -> Timer {
        let (target, deadline) = limits.clock.map(|clock| budget(clock, limits.overhead)).unzip();
        Timer {
            started,
            charged_from: started,
            target,
            deadline: deadline.into_iter().chain(limits.time).min(),
        }
    }

    pub fn is_on_a_clock(&self) -> bool {
        self.target.is_some()
    }

    /// Pondering that has already taken longer than the turn deserves ends as soon as the clock starts.
    pub fn is_past_deadline(&mut self, control: &Control) -> bool {
        let Some(deadline) = self.deadline else { return false };
        if control.is_pondering() {
            self.charged_from = Instant::now();
            return false;
        }
        let pondered = self.charged_from - self.started;
        self.charged_from.elapsed() >= deadline || self.target.is_some_and(|target| pondered > 2 * target)
    }

    /// A best move that has stood for several depths needs less time, and a falling value more.
    pub fn is_past_target(&self, control: &Control, stable_depths: u32, value_drop: i32) -> bool {
        let stability = [1.7, 1.3, 1.1, 0.95, 0.85, 0.75][stable_depths.min(5) as usize];
        let worry = (1.0 + f64::from(value_drop) / 200.0).clamp(0.9, 1.5);
        !control.is_pondering()
            && self.target.is_some_and(|target| self.started.elapsed() >= target.mul_f64(stability * worry))
    }
}

#[test]
fn the_deadline_leaves_time_on_any_clock() {
    let overhead = Duration::from_millis(10);
    for remaining in [0, 1, 15, 2_000, u64::MAX].map(Duration::from_millis) {
        for increment in [Duration::ZERO, Duration::from_secs(30), Duration::MAX] {
            for turns_to_go in [0, 1, 40, u32::MAX] {
                let (target, deadline) =
                    budget(Clock::new(remaining, increment).with_turns_to_go(turns_to_go), overhead);
                assert!(target <= deadline && deadline <= remaining.saturating_sub(overhead));
            }
        }
    }
}
