//! The loop over a node's moves, and within each move over its pushes.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Move, Position, Push, Square, Turn,
    raw::{RawAfterMove, RawPosition},
};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{
    Worker,
    fail_high::Blame,
    history::PieceTo,
    movepick::{MovePicker, Picked, Wanted},
    node::{Best, Node, Window},
    pruning::{Candidate, LatePush, ONE_TURN, may_prune},
    pushpick::{PawnLogits, PushOptions},
    value::{self, DRAW, INFINITE},
    worker::Sibling,
};

/// What the turns of one node have come to so far.
struct MoveLoop<'a> {
    best: Best,
    alpha: i32,
    /// The fail-high logit of the move in hand, once it has been needed.
    move_logit: Option<i32>,
    /// The pushes that failed after the move in hand.
    failed_pawns: Bitboard,
    pawn_logits: PawnLogits<'a>,
}

impl Worker<'_> {
    #[simd]
    pub(super) fn move_loop<S: Simd>(&mut self, simd: S, node: &Node) -> Best {
        let (position, ply) = (node.position, node.ply);
        let mut picker = MovePicker::new(node.tt_move, ply, self.params.good_capture_gap);
        if node.captures_only {
            picker.narrow(position, Wanted::GoodCaptures);
        }
        let mut state = MoveLoop {
            best: Best::at(-INFINITE),
            alpha: node.window.alpha,
            move_logit: None,
            failed_pawns: Bitboard::EMPTY,
            pawn_logits: PawnLogits::new(position, ply),
        };
        let mut failed_moves = ArrayVec::<Move, 32>::new();
        let (mut number, mut has_move) = (0, false);

        while let Some(picked @ Picked { mv, .. }) = picker.next(simd, self, position, &node.checks) {
            has_move = true;
            let allowed = if ply == 0 { self.root.pushes_after(mv) } else { Some(Bitboard::FULL) };
            let Some(allowed) = allowed.filter(|_| Some(mv) != node.excluded) else { continue };
            number += 1;
            let mut candidate = Candidate::new(node, self.params, picked, number);
            state.move_logit = None;
            if ply > 0 && may_prune(state.best.value) {
                state.move_logit = node.unpruned_logit(self.params, &candidate, state.alpha);
                if state.move_logit.is_none() || self.overlooks(mv) {
                    number += self.narrow(&mut picker, node, state.alpha, number);
                    continue;
                }
            }
            if Some(mv) == node.tt_move && node.may_be_singular(self.params, self.root_depth) {
                match self.singular_extension(simd, node, mv) {
                    Ok(extension) => candidate.depth += extension,
                    Err(cutoff) => return Best::at(cutoff),
                }
            }

            let moved = position.play_move_unchecked(mv);
            let pawns = moved.safe_pushes() & allowed;
            // Losing pushes are never played, so a move that has no other adds nothing.
            if pawns.is_empty() && moved.pushes().any() {
                continue;
            }
            let tt_pawn = if Some(mv) == node.tt_move { node.tt_pawn } else { Bitboard::EMPTY };
            let ss = &mut self.td.stack[ply];
            (ss.piece_to, ss.quiet_move) = (Some(candidate.piece_to), candidate.is_quiet.then_some(mv));
            let options = PushOptions { mv, moved: &moved, pawns, tt_pawn };
            self.search_pushes(simd, node, &candidate, &options, &mut state);
            if self.stopped {
                return state.best;
            }
            if state.best.value >= node.window.beta {
                self.update_histories(node, mv, &failed_moves);
                break;
            }
            let _ = failed_moves.try_push(mv);
            if ply > 0 && may_prune(state.best.value) {
                number += self.narrow(&mut picker, node, state.alpha, number);
            }
        }

        if state.best.value == -INFINITE {
            let is_stalemate = !has_move && node.checks.checkers.is_empty();
            state.best.value = if node.excluded.is_some() || node.captures_only {
                node.window.alpha
            } else if is_stalemate {
                DRAW
            } else {
                value::loss_at(ply)
            };
        }
        state.best
    }

    /// Spares the picker the moves that would be pruned. Returns how many of them to count as tried.
    #[inline(always)]
    fn narrow(&self, picker: &mut MovePicker, node: &Node, alpha: i32, number: i32) -> i32 {
        let score = picker.score_bound().unwrap_or(self.params.best_quiet_score);
        let narrows = picker.narrow(node.position, node.wanted(self.params, alpha, number + 1, score));
        if narrows { self.params.skipped_moves } else { 0 }
    }

    #[inline(always)]
    fn search_pushes<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        candidate: &Candidate,
        options: &PushOptions,
        state: &mut MoveLoop,
    ) {
        let mut pushes = self.rank_pushes(simd, &mut state.pawn_logits, options);
        let (mut pawn, mut push, mut move_value) =
            (pushes.next().map(|(pawn, _)| pawn), LatePush::default(), -INFINITE);
        state.failed_pawns = Bitboard::EMPTY;
        self.td.stack[node.ply].sibling = Sibling::default();
        loop {
            let next = options.moved.finish_unchecked(pawn);
            self.td.stack[node.ply].pushed = pawn.map(|pawn| PieceTo::of_push(node.position, pawn));
            let is_first = state.best.value == -INFINITE;
            let leads = state.best.mv == Some(candidate.mv);
            let reduction = node.lmr(self.params, candidate, push, leads, next.is_check());
            let depth = if push.tried == 0 { candidate.depth } else { node.depth - 1 };
            let window = Window { alpha: state.alpha, beta: node.window.beta };
            let value = self.pvs(simd, node, &next, window, depth, (!is_first).then_some(reduction));
            if self.stopped {
                return;
            }
            move_value = move_value.max(value);
            self.record(node, candidate, pawn, value, state);

            let Some((next_pawn, logit_gap)) = pushes.next().filter(|_| value < node.window.beta) else {
                return;
            };
            let blame = Blame::of(&next, candidate.mv, pawn, self.td.stack[node.ply + 1].refutation);
            let child = &self.td.stack[node.ply + 1];
            let error = child
                .static_eval
                .filter(|_| !matches!(blame, Blame::Push))
                .map_or(0, |eval| (-value - eval).clamp(0, 600));
            self.td.stack[node.ply].sibling =
                Sibling { mv: child.refutation, pawn: child.refuting_pawn, error };
            (pawn, push) = (Some(next_pawn), LatePush { tried: push.tried + 1, logit_gap });
            if state.best.mv != Some(candidate.mv) && may_prune(move_value) {
                let move_logit = *state.move_logit.get_or_insert_with(
                    #[inline(always)]
                    || node.move_logit(self.params, candidate, state.alpha),
                );
                if node.prunes_push(self.params, move_logit, push, blame, state.alpha - move_value) {
                    return;
                }
            }
        }
    }

    /// Principal variation search of one turn. Only a node's first turn has no reduction, and is
    /// trusted with the whole window at once.
    #[inline(always)]
    fn pvs<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        next: &Position,
        window: Window,
        mut depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        let (null_window, ply) = (Window::above(window.alpha).flipped(), node.ply + 1);
        if let Some(reduction) = reduction {
            // Only a very large reduction drops into the quiescence search.
            let least = i32::from(reduction < depth * ONE_TURN + self.params.lmr_to_qsearch);
            let reduced = (depth - reduction / ONE_TURN).clamp(depth.min(least), depth);
            self.td.stack[node.ply].reduction = depth - reduced;
            let mut value =
                -self.search(simd, next, null_window, reduced, ply, reduced < depth || !node.cut_node);
            self.td.stack[node.ply].reduction = 0;
            if value > window.alpha && reduced < depth {
                // A turn that does far better than its place in the order suggests deserves a closer look.
                depth += i32::from(value > window.alpha + self.params.lmr_deeper_margin);
                value = -self.search(simd, next, null_window, depth, ply, !node.cut_node);
            }
            if value <= window.alpha || !node.is_pv {
                return value;
            }
        }
        -self.search(simd, next, window.flipped(), depth, ply, !node.is_pv && !node.cut_node)
    }

    #[inline(always)]
    fn record(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        pawn: Option<Square>,
        value: i32,
        state: &mut MoveLoop,
    ) {
        state.best.value = state.best.value.max(value);
        if value > state.alpha {
            state.alpha = value;
            state.best = Best { value, mv: Some(candidate.mv), pawn };
            if node.is_pv {
                let push = pawn.and_then(|pawn| Push::new(!node.position.side_to_move(), pawn));
                self.update_pv(node.ply, Turn::new(None, candidate.mv, push));
            }
            if let Some(pawn) = pawn {
                let (bonus, malus) = node.history_bonus_and_malus(self.params);
                self.td.history.update_push(candidate.piece_to, pawn, bonus);
                for failed in state.failed_pawns {
                    self.td.history.update_push(candidate.piece_to, failed, -malus);
                }
            }
        }
        state.failed_pawns |= pawn.map_or(Bitboard::EMPTY, Bitboard::of);
    }

    /// Searches the other moves against a lower bar. If none reaches it, the TT move deserves more
    /// depth. If one reaches beta too, that is a multi-cut, and its value is the error.
    #[inline(always)]
    fn singular_extension<S: Simd>(&mut self, simd: S, node: &Node, mv: Move) -> Result<i32, i32> {
        let tt_value = node.tt_entry.map_or(DRAW, |entry| entry.value);
        let singular_beta = tt_value - node.depth * self.params.singular_margin / 16;
        let window = Window::above(singular_beta - 1);
        let others = Node {
            window,
            depth: (node.depth - 1) / 2,
            is_pv: false,
            excluded: Some(mv),
            tt_move: None,
            ..*node
        };
        let value = self.move_loop(simd, &others).value;
        if value < singular_beta {
            Ok(1 + i32::from(!node.is_pv && value < singular_beta - self.params.double_extension_margin))
        } else if value >= node.window.beta && !node.is_pv && !value::is_decisive(value) {
            Err(value)
        } else {
            Ok(-i32::from(tt_value >= node.window.beta || node.cut_node))
        }
    }

    #[inline(always)]
    fn update_histories(&mut self, node: &Node, best: Move, failed: &[Move]) {
        let (position, recent) = (node.position, self.recent_moves(node.ply));
        let (bonus, malus) = node.history_bonus_and_malus(self.params);

        if position.is_quiet(best) {
            self.td.stack[node.ply].killer = Some(best);
        }
        self.td.history.update_move(position, best, recent, bonus);
        for &mv in failed {
            if position.is_quiet(best) || !position.is_quiet(mv) {
                self.td.history.update_move(position, mv, recent, -malus);
            }
        }
    }
}
