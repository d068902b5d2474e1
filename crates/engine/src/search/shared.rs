use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use avalanche_rules::Game;
use web_time::Instant;

use super::{Parameters, TranspositionTable};
use crate::{Control, Limits, MAX_DEPTH, Report, hash::rules_salt, level::Handicap};

/// One search: all that its threads share.
pub(crate) struct SharedState<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub tt: &'a TranspositionTable,
    pub params: &'a Parameters,
    pub started: Instant,
    pub handicap: Option<Handicap>,
    pub max_depth: i32,
    pub max_nodes: u64,
    /// Mixed into every key, so that other rules and other levels find nothing of ours in the table.
    pub salt: u64,
    pub nodes: AtomicU64,
    pub helpers_stopped: AtomicBool,
}

/// Ends the helper threads, even where the progress callback panics.
pub(crate) struct StopGuard<'a>(&'a AtomicBool);

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<'a> SharedState<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        control: &'a Control,
        tt: &'a TranspositionTable,
        params: &'a Parameters,
        started: Instant,
    ) -> SharedState<'a> {
        let handicap = limits.level.handicap(limits.seed);
        // The margin makes up for pruning.
        let depth_of_win = limits.win_in.map(|moves| 2 * moves.min(MAX_DEPTH) + 6);
        let depth = limits
            .depth
            .or(depth_of_win)
            .unwrap_or(MAX_DEPTH)
            .clamp(1, handicap.map_or(MAX_DEPTH, |level| level.depth));
        SharedState {
            game,
            limits,
            control,
            tt,
            params,
            started,
            handicap,
            max_depth: depth as i32,
            max_nodes: limits.nodes.unwrap_or(u64::MAX).min(handicap.map_or(u64::MAX, |level| level.nodes)),
            salt: rules_salt(game.position().variant()) ^ handicap.map_or(0, |level| level.salt),
            nodes: AtomicU64::new(0),
            helpers_stopped: AtomicBool::new(false),
        }
    }

    pub fn stop_helpers_on_drop(&self) -> StopGuard<'_> {
        StopGuard(&self.helpers_stopped)
    }

    /// Brings a report's counters up to date.
    pub fn update_counters(&self, report: &mut Report) {
        report.nodes = self.nodes.load(Relaxed);
        report.elapsed = self.started.elapsed();
        report.hash_full = self.tt.hashfull();
    }
}
