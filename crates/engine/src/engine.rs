use std::{fmt, sync::Arc, thread};

use avalanche_endings::Tables;
use avalanche_rules::Game;

use crate::{
    Control, Limits, Report,
    endings::Endings,
    nnue::weights::Network,
    search::{Parameters, SharedState, StopGuard, ThreadData, TranspositionTable, Worker},
    solve::prover,
};

/// The most threads that a search uses.
pub const MAX_THREADS: usize = 256;
/// The largest transposition table, in megabytes.
pub const MAX_HASH_MB: usize = 1 << 17;
/// Enough stack for the deepest search or proof, which run on the thread that calls them.
pub const STACK_BYTES: usize = 4 << 20;

const DEFAULT_HASH_MB: usize = 16;
const PROOF_ENTRIES: usize = 1 << 15;

/// The memory for a table could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {megabytes} MB")]
pub struct OutOfMemory {
    megabytes: usize,
}

/// A searcher, with all that it remembers from one turn to the next.
pub struct Engine {
    tt: TranspositionTable,
    /// One for each thread.
    thread_data: Vec<ThreadData>,
    proof_table: prover::ProofTable,
    network: Arc<Network>,
    tables: Tables,
    pub(crate) parameters: Parameters,
    /// Whether the last search had a limited strength, whose errors the histories have learnt.
    was_limited: bool,
}

impl Engine {
    /// An engine with one thread and a transposition table of 16 MB.
    pub fn new() -> Engine {
        let tt = TranspositionTable::new(DEFAULT_HASH_MB).unwrap_or_default();
        let network = Network::embedded();
        Engine {
            tt,
            thread_data: vec![ThreadData::new(network.clone(), &Tables::default())],
            proof_table: prover::ProofTable::new(PROOF_ENTRIES),
            network,
            tables: Tables::default(),
            parameters: Parameters::default(),
            was_limited: false,
        }
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.thread_data.fill_with(|| ThreadData::new(network.clone(), &self.tables));
        self.network = network;
        self.tt.clear();
    }

    pub(crate) fn set_endings(&mut self, tables: Tables) {
        if tables != self.tables {
            self.thread_data.iter_mut().for_each(|td| td.endings = Endings::new(&tables));
            self.tables = tables;
        }
    }

    /// Sets the number of threads (Lazy SMP), from 1 to [`MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        let another = || ThreadData::new(self.network.clone(), &self.tables);
        self.thread_data.resize_with(threads.clamp(1, MAX_THREADS), another);
    }

    /// Gives the engine an empty transposition table of 1 to [`MAX_HASH_MB`] megabytes.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had. The engine then has an empty table of the old size.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let megabytes = megabytes.clamp(1, MAX_HASH_MB);
        // Freed first, so that the two tables never take memory together.
        let old_megabytes = std::mem::take(&mut self.tt).megabytes();
        let tt = TranspositionTable::new(megabytes);
        let result = if tt.is_some() { Ok(()) } else { Err(OutOfMemory { megabytes }) };
        self.tt = tt.or_else(|| TranspositionTable::new(old_megabytes)).unwrap_or_default();
        result
    }

    /// Forgets every earlier search, as for a new game.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.proof_table.clear();
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches the game's last position, calling `progress` after each depth.
    ///
    /// It returns at the first limit, when `control` is stopped, or when searching on could change nothing.
    /// With one thread and no time limit, the same calls give the same results. A deep search needs
    /// [`STACK_BYTES`] of stack.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.search_in_threads(game, limits, control, &mut progress)
    }

    fn search_in_threads(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let is_limited = limits.limited_strength().is_some();
        if std::mem::replace(&mut self.was_limited, is_limited) && !is_limited {
            self.thread_data[0].history.clear();
        }
        let threads = if is_limited { 1 } else { self.thread_data.len() };
        let is_legal = |&turn| game.position().play(turn).is_ok();
        let has_turn =
            game.outcome().is_none() && (limits.turns.is_empty() || limits.turns.iter().any(is_legal));
        let Some((first, others)) = self.thread_data[..threads].split_first_mut().filter(|_| has_turn) else {
            return Report::default();
        };
        others.iter_mut().for_each(|td| td.history.share_corrections_of(&first.history));
        self.tt.begin_search();
        let shared = SharedState::new(game, limits, control, &self.tt, &self.parameters);
        if let Some(mut report) = Worker::new(&shared, first).look_up_root() {
            shared.update_counters(&mut report);
            progress(&report);
            return report;
        }
        // A scope starts no thread of its own, so this runs in WebAssembly too.
        let mut report = thread::scope(|scope| {
            let _stop_guard = StopGuard(&shared.helpers_stopped);
            let (mut waiting, shared) = ((1..).zip(others), &shared);
            // Helpers join after each depth, twice as many each time. With more threads than cores they
            // would otherwise use up the limits before the main thread had searched a turn.
            Worker::new(shared, first).run_main(&mut self.proof_table, &mut |report| {
                progress(report);
                for (number, td) in waiting.by_ref().take(2_usize.saturating_pow(report.depth - 1)) {
                    // A helper that cannot start is not missed: the others search the same tree.
                    let builder = thread::Builder::new().stack_size(STACK_BYTES);
                    let _ = builder.spawn_scoped(scope, move || Worker::new(shared, td).run_helper(number));
                }
            })
        });
        shared.update_counters(&mut report);
        report
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.thread_data.len())
            .field("hash_mb", &self.tt.megabytes())
            .finish()
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}
