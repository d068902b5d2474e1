//! Counting the sequences of whole turns from a position, to check a move generator.
//!
//! Draw rules are ignored. A self-checking turn counts and has no successors. A choice counts as a turn
//! by itself only where it ends the game. Counts wrap at 2<sup>64</sup>.

use std::{
    fmt,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::{Bitboard, Choice, Move, Position, Role, Square, Turn, movegen::MoveSink};

/// The number of sequences of `depth` turns, on one thread and with no cache.
///
/// ```
/// use avalanche_rules::{Position, perft};
///
/// assert_eq!(perft::count(&Position::default(), 2), 27_488);
/// ```
pub fn count(position: &Position, depth: u32) -> u64 {
    Counter::default().count(position, depth)
}

/// Counts with threads, a cache, or a way to stop.
#[derive(Default)]
pub struct Counter<'a> {
    helpers: usize,
    /// Each slot holds a count, and its key with that count mixed in, so that a torn write reads as a miss.
    cache: Vec<[AtomicU64; 2]>,
    should_stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (threads, slots) = (self.helpers + 1, self.cache.len());
        f.debug_struct("Counter").field("threads", &threads).field("slots", &slots).finish_non_exhaustive()
    }
}

impl<'a> Counter<'a> {
    /// Shares the first turns among this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Counter { helpers: threads.saturating_sub(1), ..self }
    }

    /// Remembers counts in a cache of this size. There is none if the memory cannot be had.
    pub fn with_cache_mb(self, megabytes: usize) -> Option<Self> {
        let slots = megabytes.checked_mul(1 << 16)?;
        let mut cache = Vec::new();
        cache.try_reserve_exact(slots).ok()?;
        cache.resize_with(slots, Default::default);
        Some(Counter { cache, ..self })
    }

    /// Gives up soon after `should_stop` turns true. The counts are then too low.
    #[must_use]
    pub fn stop_when(self, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Counter { should_stop: Some(should_stop), ..self }
    }

    /// The number of sequences of `depth` turns.
    pub fn count(&self, position: &Position, depth: u32) -> u64 {
        if self.helpers == 0 || depth < 2 {
            return self.count_on_this_thread(position, depth);
        }
        self.divide(position, depth).iter().fold(0, |sum, (_, count)| sum.wrapping_add(*count))
    }

    /// Each legal turn, with the number of sequences of `depth` turns that begin with it.
    pub fn divide(&self, position: &Position, depth: u32) -> Vec<(Turn, u64)> {
        let mut branches = Vec::new();
        if depth > 0 {
            position.for_each_turn(|turn, next| branches.push((turn, *next, AtomicU64::new(0))));
        }
        let taken = AtomicUsize::new(0);
        let work = || {
            while let Some((_, next, count)) = branches.get(taken.fetch_add(1, Relaxed)) {
                count.store(self.count_on_this_thread(next, depth - 1), Relaxed);
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.helpers.min(branches.len()) {
                // A thread that cannot start leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        branches.into_iter().map(|(turn, _, count)| (turn, count.into_inner())).collect()
    }

    fn count_on_this_thread(&self, position: &Position, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ if position.is_self_check() => 0,
            _ => dispatch!(Level::new(), simd => self.perft(simd, position, depth)),
        }
    }

    /// `position` is not lost by self-check, and `depth` is at least 1.
    #[simd]
    fn perft<S: Simd>(&self, simd: S, position: &Position, depth: u32) -> u64 {
        if let Some(square) = position.pushed_to_last_rank() {
            let mut total = 0u64;
            for role in Role::PROMOTIONS {
                let chosen = position.choose_unchecked(Choice { square, role });
                let count = if chosen.is_self_check() { 0 } else { self.perft(simd, &chosen, depth) };
                total = total.wrapping_add(count.max(u64::from(depth == 1)));
            }
            return total;
        }
        if depth == 1 {
            return count_turns(position);
        }
        if self.should_stop.is_some_and(|should_stop| should_stop()) {
            return 0;
        }
        let key = cache_key(position, depth);
        let slot = self.cache.get(((u128::from(key) * self.cache.len() as u128) >> 64) as usize);
        if let Some([check, count]) = slot.map(|slot| slot.each_ref().map(|word| word.load(Relaxed)))
            && check ^ count == key
        {
            return count;
        }

        let mut total = 0u64;
        for &mv in position.moves().iter() {
            let moved = position.play_move_unchecked(mv);
            if moved.pushes().is_empty() {
                total = total.wrapping_add(self.perft(simd, &moved.finish_unchecked(None), depth - 1));
            }
            for pawn in moved.pushes() & !moved.self_checks() {
                total = total.wrapping_add(self.perft(simd, &moved.finish_unchecked(Some(pawn)), depth - 1));
            }
        }
        if let Some([check, count]) = slot
            && !self.should_stop.is_some_and(|should_stop| should_stop())
        {
            check.store(key ^ total, Relaxed);
            count.store(total, Relaxed);
        }
        total
    }
}

/// Covers the variant too, since one counter may serve several.
#[inline(always)]
fn cache_key(position: &Position, depth: u32) -> u64 {
    let variant = position.variant();
    let rules = u64::from(position.balanced_rule_applies())
        | u64::from(variant.has_en_passant()) << 1
        | u64::from(variant.is_reversed()) << 2;
    position.key() ^ (u64::from(depth) << 3 | rules).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
fn count_turns(position: &Position) -> u64 {
    let (board, them) = (position.board(), !position.side_to_move());
    let pawns =
        if position.balanced_rule_applies() { Bitboard::EMPTY } else { board.pieces(them, Role::Pawn) };
    let mut counter = BulkCounter { position, pawns, vacant: !board.occupied(), turns: 0 };
    position.generate(&position.check_info(), Bitboard::FULL, Bitboard::FULL, &mut counter);
    counter.turns as u64
}

/// Counts the turns that begin with each set of moves, without playing them.
struct BulkCounter<'a> {
    position: &'a Position,
    /// The enemy pawns that this turn might push.
    pawns: Bitboard,
    vacant: Bitboard,
    turns: usize,
}

impl BulkCounter<'_> {
    /// A move takes one push away where it captures a pushable pawn or stops in front of one.
    #[inline(always)]
    fn add(&mut self, vacant: Bitboard, targets: Bitboard) {
        let us = self.position.side_to_move();
        let pushable = self.pawns & vacant.ahead(us);
        self.turns += if pushable.several() {
            pushable.len() * targets.len() - (targets & (pushable | pushable.ahead(!us))).len()
        } else {
            targets.len()
        };
    }
}

impl MoveSink for BulkCounter<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        if mv.is_castling() || mv.is_en_passant() {
            self.turns += self.position.play_move_unchecked(mv).pushes().len().max(1);
        } else {
            self.piece_moves(mv.from(), mv.to().into());
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        self.add(self.vacant | from, targets);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, back: i8, targets: Bitboard) {
        let blockers = self.pawns.ahead(!self.position.side_to_move());
        let unblocking = targets & Bitboard(blockers.0.rotate_right(u32::from(back as u8)));
        self.add(self.vacant, targets ^ unblocking);
        for to in unblocking {
            self.piece_moves(to.offset(back), to.into());
        }
    }
}
