//! Quiescence search.

use avalanche_rules::{
    Bitboard, Position, Role,
    raw::{RawAfterMove, RawPosition, attacks},
};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{
    Parameters, Worker,
    eval::Uncertainty,
    fail_high::QsearchCapture,
    history::PieceTo,
    movepick::{MovePicker, Picked, Wanted},
    node::{Best, Window, tt_turn},
    pruning::when,
    pushpick::{PawnLogits, PushOptions},
    value::{self, INFINITE},
};

/// How many turns past the nominal depth a side with no safe push must still show its way out.
const PUSH_TROUBLE_DEPTH: i32 = -2;
/// After this many captures, only those on the square of the last move are tried.
const CAPTURES_TRIED: i32 = 2;

impl Worker<'_> {
    /// A side may stand pat unless it is in check or, as things stand, every push loses.
    /// It then tries all its moves until one survives.
    #[simd]
    pub(super) fn qsearch<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> i32 {
        let (key, Window { mut alpha, beta }) = (self.key(position), window);
        let checks = position.check_info();
        self.td.evaluator.update(simd, position, ply);

        let tt_entry = self.shared.tt.probe(key, ply);
        if let Some(entry) = tt_entry.filter(|entry| !window.is_open() && entry.decides(beta)) {
            self.td.stack[ply].refutation = entry.mv;
            return entry.value;
        }

        let must_evade = checks.checkers.any()
            || depth > PUSH_TROUBLE_DEPTH && every_push_loses(position, checks.blockers);
        let mut best = Best::at(-INFINITE);
        let (recent, mut spared) = (self.recent_moves(ply), Bitboard::EMPTY);
        if !must_evade {
            let (static_eval, Uncertainty { tactics, .. }) = self.static_eval(simd, position, key, ply);
            self.td.stack[ply].static_eval = Some(static_eval);
            best.value = tt_entry.map_or(static_eval, |entry| entry.refine(static_eval));
            if best.value >= beta {
                return best.value;
            }
            let hope = tactics.max(0) * self.params.qsearch_tactics_weight / 128
                + self.params.qsearch_tactics_margin;
            if best.value + hope <= alpha && !value::is_decisive(alpha) {
                return best.value + tactics.max(0);
            }
            alpha = alpha.max(best.value);
            let last = recent[0].map_or(Bitboard::EMPTY, |last| last.square.into());
            spared = too_cheap(self.params, position, alpha - best.value) & !last;
        }

        let stand_pat = best.value;
        let (tt_move, tt_pawn) = tt_turn(tt_entry, position);
        let tt_first = tt_move.filter(|&mv| must_evade || position.captured(mv).is_some());
        let mut picker = MovePicker::new(tt_first, ply, self.params.qsearch_capture_gap);
        if !must_evade {
            picker.narrow(position, Wanted::GoodCaptures);
            picker.spare(spared);
        }
        // A capture that is spared might have come nearer to alpha.
        best.value += when(spared.any(), (alpha - stand_pat) * self.params.delta_hope.clamp(0, 128) / 128);
        let (mut tried, mut has_move, mut pawn_logits) = (0, false, PawnLogits::new(position, ply));
        while let Some(Picked { mv, score, .. }) = picker.next(simd, self, position, &checks) {
            has_move = true;
            if !value::is_loss(best.value) {
                let recaptures = recent[0].is_some_and(|last| last.square == mv.to());
                if !recaptures && tried >= CAPTURES_TRIED || self.overlooks(mv) {
                    continue;
                }
                let capture = QsearchCapture { mv, score, tried, recaptures, deficit: alpha - stand_pat };
                if !must_evade && capture.is_pruned(self.params, position) {
                    continue;
                }
            }
            let (moved, piece_to) = (position.play_move_unchecked(mv), PieceTo::of(position, mv));
            let safe = moved.safe_pushes();
            if safe.is_empty() && moved.pushes().any() {
                continue;
            }
            tried += 1;
            self.td.stack[ply].piece_to = Some(piece_to);
            let tt_pawn = if Some(mv) == tt_move { tt_pawn } else { Bitboard::EMPTY };
            let options = PushOptions { mv, moved: &moved, pawns: safe, tt_pawn };
            let mut pushes = self.rank_pushes(simd, &mut pawn_logits, &options);
            let mut pawn = pushes.next().map(|(pawn, _)| pawn);
            loop {
                let (next, window) = (moved.finish_unchecked(pawn), Window { alpha, beta });
                self.td.stack[ply].pushed = pawn.map(|pawn| PieceTo::of_push(position, pawn));
                let value = -self.search(simd, &next, window.flipped(), depth - 1, ply + 1, false);
                if self.stopped {
                    return best.value;
                }
                best.value = best.value.max(value);
                if value > alpha {
                    (alpha, best) = (value, Best { value, mv: Some(mv), pawn });
                }
                // One push is enough, unless it loses.
                if !value::is_loss(best.value) {
                    picker.narrow(position, Wanted::GoodCaptures);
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
            return if has_move || checks.checkers.any() { value::loss_at(ply) } else { value::DRAW };
        }
        self.td.stack[ply].refute(best.mv, best.pawn);
        let tt_pv = tt_entry.is_some_and(|entry| entry.tt_pv);
        self.shared.tt.store(key, ply, best.to_entry(position, beta, 0, tt_pv));
        best.value
    }
}

/// Delta pruning: the enemy pieces whose capture would not make up a deficit.
#[inline(always)]
fn too_cheap(params: &Parameters, position: &Position, deficit: i32) -> Bitboard {
    let (board, us) = (position.board(), position.side_to_move());
    let our_ranks = Bitboard(us.pick(0xff_ffff, 0xff_ffff << 40));
    let mut cheap = Bitboard::EMPTY;
    for (pieces, gain) in [
        (board.by_role(Role::Pawn) & !our_ranks, params.delta_pawn),
        (board.by_role(Role::Pawn) & our_ranks, params.delta_advanced_pawn),
        (board.by_role(Role::Knight) | board.by_role(Role::Bishop), params.delta_minor),
        (board.by_role(Role::Rook), params.delta_rook),
        (board.by_role(Role::Queen), params.delta_queen),
    ] {
        cheap |= if gain <= deficit { pieces } else { Bitboard::EMPTY };
    }
    cheap & board.by_color(!us)
}

/// Whether the side to move would lose by any push that it could make now.
#[inline(always)]
fn every_push_loses(position: &Position, blockers: Bitboard) -> bool {
    let (board, us) = (position.board(), position.side_to_move());
    let pushes = board.pushable_pawns(!us);
    let checking = attacks::pawn(us, board.king(us)).ahead(us);
    let suspects = blockers | checking | Bitboard::rank(us.pick(1, 6));
    pushes.any() && (pushes & !suspects).is_empty() && position.skip_move().losing_pushes() == pushes
}
