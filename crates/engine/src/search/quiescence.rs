//! The search past the nominal depth, until the static value can be trusted.

use avalanche_rules::{
    Bitboard, Move, Position,
    raw::{RawAfterMove, RawPosition, attacks},
};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{
    Worker,
    history::Landing,
    move_picker::MovePicker,
    node::{Best, Window, hint_of},
    push_picker::{PawnPromise, PushOptions},
    value::{self, INFINITE},
};

use crate::exchange;

/// How many turns past the nominal depth a side with no safe push must still show its way out.
const PUSH_TROUBLE_DEPTH: i32 = -2;
/// After this many captures, only those on the square of the last move are tried.
const CAPTURES_TRIED: i32 = 2;

impl Worker<'_> {
    /// A side may rest on its static value unless it is in check or, as things stand, every push loses.
    /// It then tries all its moves until one survives.
    #[simd]
    pub(super) fn quiesce<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> i32 {
        let (key, Window { mut alpha, beta }) = (self.key(position), window);
        let guard = position.guard();
        self.memory.evaluator.enter(simd, position, ply);

        let estimate = self.estimate(simd, position, ply);
        let entry = self.job.table.probe(key, ply);
        if let Some(entry) = entry.filter(|entry| !window.is_open() && entry.decides(beta)) {
            self.memory.frames[ply].refutation = entry.mv;
            return entry.value;
        }

        let must_escape =
            guard.checkers.any() || depth > PUSH_TROUBLE_DEPTH && every_push_loses(position, guard.shields);
        let mut best = Best::at(-INFINITE);
        if !must_escape {
            best.value = estimate;
            if let Some(entry) =
                entry.filter(|entry| entry.decides(best.value) && !value::is_decisive(entry.value))
            {
                best.value = entry.value;
            }

            if best.value >= beta {
                return best.value;
            }
            alpha = alpha.max(best.value);
        }

        let (standing, recent) = (best.value, self.recent_moves(ply));
        let (hint, hinted_pawn) = hint_of(entry, position);
        let mut picker = MovePicker::new(
            hint.filter(|&mv| must_escape || position.captured(mv).is_some()),
            ply,
            self.parameters.quiescence_capture_doubt,
        );
        if !must_escape {
            picker.keep_only_likely_captures();
        }
        let (mut tried, mut has_move, mut promise) = (0, false, PawnPromise::default());
        while let Some((mv, _)) = picker.next(simd, self, position, &guard) {
            has_move = true;
            if !value::is_loss(best.value) {
                let recaptures = recent[0].is_some_and(|last| last.square() == mv.to());
                let hope = standing + gain(position, mv) + self.parameters.quiescence_futility;
                if !recaptures && !must_escape && hope <= alpha {
                    best.value = best.value.max(hope);
                    continue;
                } else if !recaptures && tried >= CAPTURES_TRIED || self.overlooks(mv) {
                    continue;
                }
            }
            let (moved, landing) = (position.play_move_unchecked(mv), Landing::of(position, mv));
            let safe = moved.safe_pushes();
            if safe.is_empty() && moved.pushes().any() {
                continue;
            }
            tried += 1;
            self.memory.frames[ply].landing = Some(landing);
            let hinted = if Some(mv) == hint { hinted_pawn } else { Bitboard::EMPTY };
            let options = PushOptions { mv, moved: &moved, pawns: safe, hinted };
            let mut pushes = self.rank_pushes(simd, position, ply, &mut promise, &options);
            let mut pawn = pushes.next().map(|(pawn, _)| pawn);
            loop {
                let next = moved.finish_unchecked(pawn);
                let value = -self.search_turn(
                    simd,
                    &next,
                    Window { alpha, beta }.flipped(),
                    depth - 1,
                    ply + 1,
                    false,
                );
                if self.stopped {
                    return best.value;
                }
                best.value = best.value.max(value);
                if value > alpha {
                    (alpha, best) = (value, Best { value, mv: Some(mv), pawn });
                }
                // One push is enough, unless it loses.
                if !value::is_loss(best.value) {
                    picker.keep_only_likely_captures();
                    break;
                }
                pawn = pushes.next().map(|(pawn, _)| pawn);
                if pawn.is_none() || alpha >= beta {
                    break;
                }
            }
            if alpha >= beta {
                break;
            }
        }

        if best.value == -INFINITE {
            return if has_move || guard.checkers.any() { value::loss_at(ply) } else { value::DRAW };
        }
        self.memory.frames[ply].refutation = best.mv;
        self.job.table.store(
            key,
            ply,
            best.to_entry(position, beta, 0, entry.is_some_and(|entry| entry.was_pv)),
        );
        best.value
    }
}

#[inline(always)]
fn gain(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, exchange::worth) + mv.promotion().map_or(0, exchange::worth)
}

/// Whether the side to move would lose by any push that it could make now.
#[inline(always)]
fn every_push_loses(position: &Position, shields: Bitboard) -> bool {
    let (board, us) = (position.board(), position.side_to_move());
    let pushes = board.pushable_pawns(!us);
    let checking = attacks::pawn(us, board.king(us)).ahead(us);
    let suspects = shields | checking | Bitboard::rank(us.pick(1, 6));
    pushes.any() && (pushes & !suspects).is_empty() && position.skip_move().losing_pushes() == pushes
}
