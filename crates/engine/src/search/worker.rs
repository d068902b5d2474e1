use std::sync::{Arc, atomic::Ordering::Relaxed};

use arrayvec::ArrayVec;
use avalanche_rules::{Bitboard, Choice, Move, Position, Role, Turn, raw::RawPosition};
use fearless_simd::Simd;

use super::{
    Job, MAX_PLY, Parameters,
    history::{History, Landing},
    time::Timer,
    value::DECISIVE,
};
use crate::network::{Evaluator, bare_king, weights::Network};

/// How many nodes pass between two looks at the limits.
const POLL_INTERVAL: u64 = 128;
/// A search that has no turn yet may overrun its limits by this many nodes.
const FIRST_DEPTH_GRACE: u64 = 5_000;

pub(super) type Variation = ArrayVec<Turn, MAX_PLY>;

/// What is known of one position on the line being searched.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The static value, unless the side to move is in check.
    pub estimate: Option<i32>,
    /// The move being searched from here. There is none during a null move.
    pub landing: Option<Landing>,
    /// The same move, if it neither captures nor promotes.
    pub quiet_move: Option<Move>,
    /// The move that settled the last search of this position.
    pub refutation: Option<Move>,
    pub killer: Option<Move>,
    pub variation: Variation,
}

/// What one thread keeps from one search to the next.
pub(crate) struct Memory {
    pub(super) history: History,
    pub(super) evaluator: Evaluator,
    pub(super) frames: Box<[Frame; MAX_PLY + 2]>,
}

impl Memory {
    pub fn new(network: Arc<Network>) -> Memory {
        let frames = Box::new(std::array::from_fn(|_| Frame::default()));
        Memory { history: History::new(), evaluator: Evaluator::new(network), frames }
    }

    pub fn clear(&mut self) {
        self.history.clear();
    }
}

/// What the first turn of a line may be.
#[derive(Default)]
pub(super) struct Root {
    /// Where there is no list, any turn.
    pub allowed: Option<Vec<Turn>>,
    /// The best turn of the depth before, which is searched first.
    pub favourite: Option<Turn>,
    pub choice: Option<Choice>,
}

impl Root {
    /// The pawns that may be pushed after this move, unless the move itself is not allowed.
    pub fn pushes_after(&self, mv: Move) -> Option<Bitboard> {
        let Some(allowed) = &self.allowed else { return Some(Bitboard::FULL) };
        let turns = allowed.iter().filter(|turn| turn.choice() == self.choice && turn.mv() == Some(mv));
        turns.map(|turn| turn.push().map_or(Bitboard::EMPTY, |push| push.from().into())).reduce(|a, b| a | b)
    }
}

/// One thread of a search.
pub(crate) struct Worker<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) parameters: &'a Parameters,
    pub(super) memory: &'a mut Memory,
    pub(super) root: Root,
    pub(super) timer: Timer,
    pub(super) depth: i32,
    pub(super) deepest_ply: usize,
    pub(super) is_leader: bool,
    pub(super) stopped: bool,
    /// The keys of the game since its last irreversible turn, then of the line being searched.
    keys: Vec<u64>,
    root_index: usize,
    unreported_nodes: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job<'a>, memory: &'a mut Memory) -> Worker<'a> {
        let positions = job.game.positions();
        let root_index = (job.game.position().halfmove_clock() as usize).min(positions.len() - 1);
        let mut keys: Vec<u64> =
            positions[positions.len() - 1 - root_index..].iter().map(Position::key).collect();
        keys.resize(root_index + MAX_PLY + 1, 0);
        for frame in memory.frames.iter_mut() {
            frame.killer = None;
        }
        Worker {
            job,
            parameters: job.parameters,
            memory,
            root: Root::default(),
            timer: Timer::new(job.limits, job.started),
            depth: 0,
            deepest_ply: 0,
            is_leader: false,
            stopped: false,
            keys,
            root_index,
            unreported_nodes: 0,
            next_poll: 1,
        }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self, ply: usize) {
        self.deepest_ply = self.deepest_ply.max(ply);
        self.unreported_nodes += 1;
        if self.unreported_nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Returns the nodes of all threads.
    pub(super) fn report_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.unreported_nodes);
        let total = self.job.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.next_poll = self.job.max_nodes.saturating_sub(total).clamp(1, POLL_INTERVAL);
        total
    }

    #[cold]
    pub(super) fn poll(&mut self) {
        let (job, nodes) = (self.job, self.report_nodes());
        let is_due =
            nodes >= job.max_nodes || job.control.is_stopped() || self.timer.is_past_deadline(job.control);
        let has_a_turn = !self.is_leader || self.depth > 1 || nodes > FIRST_DEPTH_GRACE;
        self.stopped |= is_due && has_a_turn || job.dismissed.load(Relaxed);
    }

    /// Notes the position on the line, and says whether a draw rule ends the line there. One repetition
    /// within the line is enough, since whoever allowed it can allow another.
    #[inline(always)]
    pub(super) fn is_drawn(&mut self, position: &Position, ply: usize) -> bool {
        let (index, key, board) = (self.root_index + ply, position.key(), position.board());
        self.keys[index] = key;
        let quiet_turns = position.halfmove_clock() as usize;
        let (mut back, mut seen_before) = (4, false);
        while back <= quiet_turns.min(index) {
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

    #[inline(always)]
    pub(super) fn key(&self, position: &Position) -> u64 {
        position.key() ^ self.job.salt
    }

    /// The static value, as this search has learnt to correct it.
    #[inline(always)]
    pub(super) fn estimate<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> i32 {
        // An estimate fades as the fifty-move rule nears. The way to mate a bare king must not.
        let fading = bare_king::value(position).unwrap_or_else(
            #[inline(always)]
            || {
                self.memory.evaluator.value(simd, position, ply)
                    * (256 - position.halfmove_clock().min(100) as i32)
                    / 256
            },
        );
        let correction = self.memory.history.correction(position) * self.parameters.correction_weight / 2048;
        let error = self.job.handicap.map_or(0, |level| level.error(position.key()));
        (fading + correction + error).clamp(1 - DECISIVE, DECISIVE - 1)
    }

    /// The opponent's last move and our own before it.
    #[inline(always)]
    pub(super) fn recent_moves(&self, ply: usize) -> [Option<Landing>; 2] {
        let landing = |back: usize| self.memory.frames[ply.checked_sub(back)?].landing;
        [landing(1), landing(2)]
    }

    #[inline(always)]
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        self.job.handicap.is_some_and(|level| level.overlooks(mv))
    }

    /// The best line from `ply` is now `turn`, and then the best line from the next.
    pub(super) fn extend_variation(&mut self, ply: usize, turn: Turn) {
        if let [frame, next, ..] = &mut self.memory.frames[ply..] {
            frame.variation.clear();
            frame.variation.push(turn);
            frame.variation.extend(next.variation.iter().copied().take(MAX_PLY - 1));
        }
    }
}
