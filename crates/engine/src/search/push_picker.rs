//! Hands out the pushes after one move, likeliest first.

use arrayvec::ArrayVec;
use avalanche_rules::{AfterMove, Bitboard, Move, Position, Square, raw};
use fearless_simd::Simd;

use super::{Worker, history::Landing};
use crate::network::{
    cues::{self, PushCues},
    inputs::View,
};

/// The part of each push's promise that does not depend on the move, for the pawns asked about so far.
pub struct PawnPromise {
    known: Bitboard,
    by_square: [i16; 64],
}

impl Default for PawnPromise {
    #[inline(always)]
    fn default() -> PawnPromise {
        PawnPromise { known: Bitboard::EMPTY, by_square: [0; 64] }
    }
}

pub struct PushPicker {
    hint: Option<Square>,
    /// A promise above the six bits of each pawn's square.
    ranked: ArrayVec<i32, 8>,
    most_promise: i32,
}

impl PushPicker {
    /// The next pawn, and how much less promising it is than the likeliest, in the policy's units.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Square, i32)> {
        if let Some(hint) = self.hint.take() {
            return Some((hint, 0));
        }
        let mut best = self.ranked.pop()?;
        for item in &mut self.ranked {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        Some((raw::square(best as u8), self.most_promise - (best >> 6)))
    }
}

/// A move that has been played, with the pushes to choose from.
pub struct PushOptions<'a> {
    pub mv: Move,
    pub moved: &'a AfterMove,
    pub pawns: Bitboard,
    /// The pawn to try first.
    pub hinted: Bitboard,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn rank_pushes<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        ply: usize,
        promise: &mut PawnPromise,
        options: &PushOptions,
    ) -> PushPicker {
        let mut picker =
            PushPicker { hint: options.pawns.first(), ranked: ArrayVec::new(), most_promise: i32::MIN };
        if !options.pawns.several() {
            return picker;
        }
        picker.hint = (options.hinted & options.pawns).first();
        let promise = self.pawn_promise(simd, position, ply, promise, options.pawns);
        let (cues, landing) =
            (PushCues::new(position, options.mv, options.moved), Landing::of(position, options.mv));
        for pawn in options.pawns {
            let learnt = self.memory.history.push(landing, pawn) * self.parameters.push_history_weight / 1024
                + self.parameters.push_check_bonus * i32::from(cues.checks(pawn));
            let total =
                i32::from(promise[pawn.index()]) + self.memory.evaluator.weigh(cues.cues(pawn)) + learnt;
            picker.most_promise = picker.most_promise.max(total);
            if Some(pawn) != picker.hint {
                picker.ranked.push(total << 6 | pawn.index() as i32);
            }
        }
        picker
    }

    /// The likeliest of these pawns to push where no move is made.
    #[inline(always)]
    pub(super) fn pawn_after_null_move<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        ply: usize,
        skipped: &AfterMove,
        pawns: Bitboard,
    ) -> Option<Square> {
        let mut promise = PawnPromise::default();
        let (promise, cues) =
            (self.pawn_promise(simd, position, ply, &mut promise, pawns), PushCues::without_move(skipped));
        let mut best = None;
        for pawn in pawns {
            best = best.max(Some((
                i32::from(promise[pawn.index()]) + self.memory.evaluator.weigh(cues.cues(pawn)),
                pawn,
            )));
        }
        best.map(|(_, pawn)| pawn)
    }

    #[inline(always)]
    fn pawn_promise<'p, S: Simd>(
        &self,
        simd: S,
        position: &Position,
        ply: usize,
        promise: &'p mut PawnPromise,
        pawns: Bitboard,
    ) -> &'p [i16; 64] {
        let unknown = pawns & !promise.known;
        if unknown.any() {
            let evaluator = &self.memory.evaluator;
            let (policy, view) =
                (evaluator.policy(simd, position, ply), View::of(position.board(), position.side_to_move()));
            for pawn in unknown {
                promise.by_square[pawn.index()] = (policy.row(cues::push_row(view, pawn))
                    + evaluator.weigh(cues::pawn_cues(position, evaluator.reaches(ply), pawn)))
                    as i16;
            }
            promise.known |= unknown;
        }
        &promise.by_square
    }
}
