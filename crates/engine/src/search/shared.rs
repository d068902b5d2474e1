use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};

use avalanche_rules::{Game, Turn};
use web_time::Instant;

use super::{Parameters, TranspositionTable, root_line::BestLine};
use crate::{Control, Limits, MAX_DEPTH, Report, handicap::Handicap, hash::rules_salt};

/// One search: all that its threads share.
pub(crate) struct SharedState<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub tt: &'a TranspositionTable,
    pub params: &'a Parameters,
    /// The first turns to choose from. The usual search needs no list.
    pub root_turns: Option<Vec<Turn>>,
    pub started: Instant,
    pub handicap: Option<Handicap>,
    pub max_depth: i32,
    pub max_nodes: u64,
    /// Mixed into every key, so that other rules and other strengths find nothing of ours in the table.
    pub salt: u64,
    /// The iteration that the main thread is in.
    pub main_depth: AtomicI32,
    /// With MultiPV there is none, and the main thread's lines stand.
    pub(super) best_line: Option<BestLine>,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
    pub helpers_stopped: AtomicBool,
    pub does_without_tables: AtomicBool,
}

/// Ends the helper threads when it is dropped, even where the progress callback panics.
pub(crate) struct StopGuard<'a>(pub &'a AtomicBool);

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
    ) -> SharedState<'a> {
        let handicap = limits.limited_strength().map(|elo| Handicap::new(elo, limits.seed));
        // The margin makes up for pruning.
        let depth_of_win = limits.win_in.map(|moves| 2 * moves.min(MAX_DEPTH) + 6);
        let (depth_cap, node_cap) =
            handicap.map_or((MAX_DEPTH, u64::MAX), |handicap| (handicap.depth, handicap.nodes));
        let root_turns = (limits.lines > 1 || !limits.turns.is_empty()).then(|| {
            let mut turns = game.position().legal_turns();
            turns.retain(|turn| limits.turns.is_empty() || limits.turns.contains(turn));
            turns
        });
        SharedState {
            game,
            limits,
            control,
            tt,
            params,
            root_turns,
            started: Instant::now(),
            handicap,
            max_depth: limits.depth.or(depth_of_win).unwrap_or(MAX_DEPTH).clamp(1, depth_cap) as i32,
            max_nodes: limits.nodes.unwrap_or(u64::MAX).min(node_cap),
            salt: rules_salt(game.position().variant()) ^ handicap.map_or(0, |handicap| handicap.salt),
            main_depth: AtomicI32::new(0),
            best_line: (limits.lines <= 1).then(BestLine::default),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            helpers_stopped: AtomicBool::new(false),
            does_without_tables: AtomicBool::new(handicap.is_some()),
        }
    }

    /// Brings a report's counters up to date.
    pub fn update_counters(&self, report: &mut Report) {
        report.nodes = self.nodes.load(Relaxed);
        report.table_hits = self.table_hits.load(Relaxed);
        report.elapsed = self.started.elapsed();
        report.hash_full = self.tt.hashfull();
    }
}
