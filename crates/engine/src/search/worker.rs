use std::sync::{Arc, atomic::Ordering::Relaxed};

use arrayvec::ArrayVec;
use avalanche_endings::Tables;
use avalanche_rules::{Bitboard, Choice, Move, Position, Role, Square, Turn, raw::RawPosition};

use super::{
    Parameters, SharedState,
    history::{History, PieceTo, Recent},
    time::TimeManager,
};
use crate::{
    endings::Endings,
    limits::MAX_PLY,
    nnue::{Evaluator, weights::Network},
};

/// How many nodes pass between two looks at the limits.
const POLL_INTERVAL: u64 = 128;
/// A search that has no turn yet may overrun its limits by this many nodes.
const FIRST_DEPTH_GRACE: u64 = 5_000;

pub(super) type Pv = ArrayVec<Turn, MAX_PLY>;

/// The search stack: what is known of one position on the line being searched.
#[derive(Clone, Default)]
pub(super) struct StackEntry {
    /// The static eval, unless the side to move is in check.
    pub static_eval: Option<i32>,
    /// The move being searched from here. There is none during a null move.
    pub piece_to: Option<PieceTo>,
    /// The pawn that is pushed after it.
    pub pushed: Option<PieceTo>,
    /// The same move, if it neither captures nor promotes.
    pub quiet_move: Option<Move>,
    /// The move that settled the last search of this position.
    pub refutation: Option<Move>,
    /// The pawn that was pushed after it.
    pub refuting_pawn: Bitboard,
    /// What refuted the move being searched, with its last push.
    pub sibling: Sibling,
    /// How many turns that move is reduced by.
    pub reduction: i32,
    pub killer: Option<Move>,
    pub pv: Pv,
}

impl StackEntry {
    /// Forgets the last position at this ply.
    #[inline(always)]
    pub fn begin(&mut self) {
        self.pv.clear();
        self.refute(None, None);
        (self.static_eval, self.sibling, self.reduction) = (None, Sibling::default(), 0);
    }

    #[inline(always)]
    pub fn refute(&mut self, mv: Option<Move>, pawn: Option<Square>) {
        (self.refutation, self.refuting_pawn) = (mv, pawn.map_or(Bitboard::EMPTY, Bitboard::of));
    }
}

/// The pushes after one move lead to positions that are much alike, so each learns from the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Sibling {
    pub mv: Option<Move>,
    pub pawn: Bitboard,
    /// How far its value was above its static eval, unless the push was to blame.
    pub error: i32,
}

/// What one thread keeps from one search to the next.
pub(crate) struct ThreadData {
    pub history: History,
    pub endings: Option<Box<Endings>>,
    pub(super) evaluator: Evaluator,
    pub(super) stack: Box<[StackEntry; MAX_PLY + 2]>,
}

impl ThreadData {
    pub fn new(network: Arc<Network>, tables: &Tables) -> ThreadData {
        let stack = Box::new(std::array::from_fn(|_| StackEntry::default()));
        ThreadData {
            history: History::new(),
            endings: Endings::new(tables),
            evaluator: Evaluator::new(network),
            stack,
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.endings.iter_mut().for_each(|endings| endings.clear());
    }
}

/// What the first turn of a line may be.
#[derive(Default)]
pub(super) struct Root {
    /// Where there is no list, any turn.
    pub allowed: Option<Vec<Turn>>,
    /// The best turn of the depth before, which is searched first.
    pub pv_turn: Option<Turn>,
    pub choice: Option<Choice>,
}

impl Root {
    pub fn allows(&self, choice: Choice) -> bool {
        self.allowed.as_ref().is_none_or(|turns| turns.iter().any(|turn| turn.choice() == Some(choice)))
    }

    /// The pawns that may be pushed after this move, unless the move itself is not allowed.
    pub fn pushes_after(&self, mv: Move) -> Option<Bitboard> {
        let Some(allowed) = &self.allowed else { return Some(Bitboard::FULL) };
        let turns = allowed.iter().filter(|turn| turn.choice() == self.choice && turn.mv() == Some(mv));
        turns.map(|&turn| pushed_pawn(turn)).reduce(|a, b| a | b)
    }
}

#[inline(always)]
pub(super) fn pushed_pawn(turn: Turn) -> Bitboard {
    turn.push().map_or(Bitboard::EMPTY, |push| push.from().into())
}

/// One thread of a search.
pub(crate) struct Worker<'a> {
    pub(super) shared: &'a SharedState<'a>,
    pub(super) params: &'a Parameters,
    pub(super) td: &'a mut ThreadData,
    pub(super) root: Root,
    pub(super) time: TimeManager,
    pub(super) root_depth: i32,
    pub(super) seldepth: usize,
    /// The main thread is number 0.
    pub(super) number: usize,
    pub(super) stopped: bool,
    /// The most men of a position that the tables may hold. A limited strength has no tables.
    pub(super) table_men: usize,
    /// Those not yet reported.
    pub(super) table_hits: u64,
    /// The ply after the last null move on the line. No position before it can be repeated.
    pub(super) after_null_move: Option<usize>,
    /// The keys of the game since its last irreversible turn, then of the line being searched.
    keys: Vec<u64>,
    root_index: usize,
    unreported_nodes: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a SharedState<'a>, td: &'a mut ThreadData) -> Worker<'a> {
        let positions = shared.game.positions();
        let root_index = (shared.game.position().halfmove_clock() as usize).min(positions.len() - 1);
        let mut keys: Vec<u64> =
            positions[positions.len() - 1 - root_index..].iter().map(Position::key).collect();
        keys.resize(root_index + MAX_PLY + 1, 0);
        for ss in td.stack.iter_mut() {
            ss.killer = None;
        }
        let endings = td.endings.as_ref().filter(|_| !shared.does_without_tables.load(Relaxed));
        Worker {
            table_men: endings.map_or(0, |endings| endings.most_men()),
            table_hits: 0,
            shared,
            params: shared.params,
            td,
            root: Root::default(),
            time: TimeManager::new(shared.limits, shared.started),
            root_depth: 0,
            seldepth: 0,
            number: 0,
            stopped: false,
            after_null_move: None,
            keys,
            root_index,
            unreported_nodes: 0,
            next_poll: 1,
        }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self, ply: usize) {
        self.seldepth = self.seldepth.max(ply);
        self.unreported_nodes += 1;
        if self.unreported_nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Returns the nodes of all threads.
    pub(super) fn report_nodes(&mut self) -> u64 {
        if self.table_hits > 0 {
            self.shared.table_hits.fetch_add(std::mem::take(&mut self.table_hits), Relaxed);
        }
        let nodes = std::mem::take(&mut self.unreported_nodes);
        let total = self.shared.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.next_poll = self.shared.max_nodes.saturating_sub(total).clamp(1, POLL_INTERVAL);
        total
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let (shared, nodes) = (self.shared, self.report_nodes());
        let is_due = nodes >= shared.max_nodes
            || shared.control.is_stopped()
            || self.time.is_past_hard_limit(shared.control);
        let has_a_turn = self.number > 0 || self.root_depth > 1 || nodes > FIRST_DEPTH_GRACE;
        self.stopped |= is_due && has_a_turn || shared.helpers_stopped.load(Relaxed);
    }

    /// Notes the position on the line, and says whether a draw rule ends the line there. One repetition
    /// within the line is enough, since whoever allowed it can allow another.
    #[inline(always)]
    pub(super) fn is_drawn(&mut self, position: &Position, ply: usize) -> bool {
        let (index, key, board) = (self.root_index + ply, position.key(), position.board());
        self.keys[index] = key;
        let quiet_turns = position.halfmove_clock() as usize;
        let furthest = quiet_turns.min(self.after_null_move.map_or(index, |first| ply - first));
        let (mut back, mut seen_before) = (4, false);
        while back <= furthest {
            if self.keys[index - back] == key {
                if back < ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            back += 2;
        }
        if quiet_turns >= 100 {
            return !position.is_check() || position.has_move();
        }
        let us = position.side_to_move();
        board.by_role(Role::Pawn).is_empty()
            && board.has_insufficient_material(us)
            && board.has_insufficient_material(!us)
    }

    /// A value found with a fresher halfmove clock would hide that no progress has been made.
    #[inline(always)]
    pub(super) fn key(&self, position: &Position) -> u64 {
        let clock_bucket = u64::from(position.halfmove_clock().saturating_sub(8) / 8);
        position.key() ^ self.shared.salt ^ clock_bucket.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The opponent's last move, our own before it, and the pawn of ours that the opponent pushed.
    #[inline(always)]
    pub(super) fn recent_moves(&self, ply: usize) -> Recent {
        let earlier = |back: usize| ply.checked_sub(back).map(|ply| &self.td.stack[ply]);
        let (last, before) = (earlier(1), earlier(2));
        [last.and_then(|ss| ss.piece_to), before.and_then(|ss| ss.piece_to), last.and_then(|ss| ss.pushed)]
    }

    #[inline(always)]
    pub(super) fn sibling(&self, ply: usize) -> Sibling {
        ply.checked_sub(1).map_or_else(Sibling::default, |ply| self.td.stack[ply].sibling)
    }

    #[inline(always)]
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        self.shared.handicap.is_some_and(|handicap| handicap.overlooks(mv))
    }

    /// The PV from `ply` is now `turn`, and then the PV from the next.
    pub(super) fn update_pv(&mut self, ply: usize, turn: Turn) {
        if let [ss, next, ..] = &mut self.td.stack[ply..] {
            ss.pv.clear();
            ss.pv.push(turn);
            ss.pv.extend(next.pv.iter().copied().take(MAX_PLY - 1));
        }
    }
}
