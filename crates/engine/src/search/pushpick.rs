//! Push ordering: the TT's pawn, then by logit and history.

use arrayvec::ArrayVec;
use avalanche_rules::{
    AfterMove, Bitboard, Move, Position, Square,
    raw::{self, RawAfterMove},
};
use fearless_simd::Simd;

use super::{Worker, history::PieceTo, node::Node};
use crate::nnue::{
    Evaluator,
    inputs::Perspective,
    policy::{PushFeatures, pawn_features, push_row},
};

/// The part of each push's logit that does not depend on the move, for the pawns asked about so far.
pub struct PawnLogits<'a> {
    position: &'a Position,
    ply: usize,
    known: Bitboard,
    by_square: [i16; 64],
}

impl PawnLogits<'_> {
    #[inline(always)]
    pub fn new(position: &Position, ply: usize) -> PawnLogits<'_> {
        PawnLogits { position, ply, known: Bitboard::EMPTY, by_square: [0; 64] }
    }

    #[inline(always)]
    fn of<S: Simd>(&mut self, simd: S, evaluator: &mut Evaluator, pawns: Bitboard) -> &[i16; 64] {
        let (position, unknown) = (self.position, pawns & !self.known);
        if unknown.any() {
            evaluator.complete(simd, position, self.ply);
            let policy = evaluator.policy(simd, position, self.ply);
            let perspective = Perspective::of(position.board(), position.side_to_move());
            for pawn in unknown {
                let row_logit = policy.row_logit(push_row(perspective, pawn));
                let features = pawn_features(position, evaluator.attack_maps(self.ply), pawn);
                self.by_square[pawn.index()] = (row_logit + evaluator.feature_logit(features)) as i16;
            }
            self.known |= unknown;
        }
        &self.by_square
    }
}

pub struct PushPicker {
    tt_pawn: Option<Square>,
    /// A logit above the six bits of each pawn's square.
    ranked: ArrayVec<i32, 8>,
    max_logit: i32,
}

impl PushPicker {
    /// The next pawn, and its logit gap: how far its logit is below the likeliest's.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Square, i32)> {
        if let Some(tt_pawn) = self.tt_pawn.take() {
            return Some((tt_pawn, 0));
        }
        let mut best = self.ranked.pop()?;
        for item in &mut self.ranked {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        Some((raw::square(best as u8), self.max_logit - (best >> 6)))
    }
}

/// A move that has been played, with the pushes to choose from.
pub struct PushOptions<'a> {
    pub mv: Move,
    pub moved: &'a AfterMove,
    pub pawns: Bitboard,
    /// The pawn to try first.
    pub tt_pawn: Bitboard,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn rank_pushes<S: Simd>(
        &mut self,
        simd: S,
        logits: &mut PawnLogits,
        options: &PushOptions,
    ) -> PushPicker {
        let mut picker =
            PushPicker { tt_pawn: options.pawns.first(), ranked: ArrayVec::new(), max_logit: i32::MIN };
        if !options.pawns.several() {
            return picker;
        }
        picker.tt_pawn = (options.tt_pawn & options.pawns).first();
        // Ranking takes about as long as a fetch from memory, so the TT's buckets are asked for first.
        for pawn in options.pawns {
            self.shared.tt.prefetch(simd, self.key(&options.moved.finish_unchecked(Some(pawn))));
        }
        let (position, logits) = (logits.position, logits.of(simd, &mut self.td.evaluator, options.pawns));
        let (features, piece_to) =
            (PushFeatures::new(position, options.mv, options.moved), PieceTo::of(position, options.mv));
        for pawn in options.pawns {
            let history_score = self.td.history.push(piece_to, pawn) * self.params.push_history_weight / 1024
                + self.params.push_check_bonus * i32::from(features.checks(pawn));
            let total = i32::from(logits[pawn.index()])
                + self.td.evaluator.feature_logit(features.active(pawn))
                + history_score;
            picker.max_logit = picker.max_logit.max(total);
            if Some(pawn) != picker.tt_pawn {
                picker.ranked.push(total << 6 | pawn.index() as i32);
            }
        }
        picker
    }

    /// The likeliest of these pawns to push where no move is made.
    #[inline(always)]
    pub(super) fn pawn_after_null_move<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        skipped: &AfterMove,
        pawns: Bitboard,
    ) -> Option<Square> {
        let (evaluator, mut logits) = (&mut self.td.evaluator, PawnLogits::new(node.position, node.ply));
        let (logits, features) = (logits.of(simd, evaluator, pawns), PushFeatures::without_move(skipped));
        let mut best = None;
        for pawn in pawns {
            let logit = i32::from(logits[pawn.index()]) + evaluator.feature_logit(features.active(pawn));
            best = best.max(Some((logit, pawn)));
        }
        best.map(|(_, pawn)| pawn)
    }
}
