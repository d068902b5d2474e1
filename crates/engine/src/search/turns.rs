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
    history::Landing,
    move_picker::MovePicker,
    node::{Best, Node, Window},
    pruning::{Blame, Candidate, LatePush, ONE_TURN, may_prune},
    push_picker::{PawnPromise, PushOptions},
    value::{self, DRAW, INFINITE},
};

/// What the turns of one node have come to so far.
struct Progress {
    best: Best,
    alpha: i32,
    /// The pushes that failed after the move in hand.
    failed_pawns: Bitboard,
    pawn_promise: PawnPromise,
}

impl Worker<'_> {
    #[simd]
    pub(super) fn search_turns<S: Simd>(&mut self, simd: S, node: &Node) -> Best {
        let (position, ply) = (node.position, node.ply);
        let mut picker = MovePicker::new(node.hint, ply, self.parameters.early_capture_doubt);
        if node.captures_only {
            picker.keep_only_likely_captures();
        }
        let mut progress = Progress {
            best: Best::at(-INFINITE),
            alpha: node.window.alpha,
            failed_pawns: Bitboard::EMPTY,
            pawn_promise: PawnPromise::default(),
        };
        let mut failed_moves = ArrayVec::<Move, 32>::new();
        let (mut number, mut has_move) = (0, false);

        while let Some((mv, merit)) = picker.next(simd, self, position, &node.guard) {
            has_move = true;
            let allowed = if ply == 0 { self.root.pushes_after(mv) } else { Some(Bitboard::FULL) };
            let Some(allowed) = allowed.filter(|_| Some(mv) != node.excluded) else { continue };
            number += 1;
            let mut candidate = Candidate::new(node, self.parameters, mv, number, merit);
            if ply > 0 && may_prune(progress.best.value) {
                if node.has_seen_enough_quiet_moves(self.parameters, &candidate) {
                    picker.skip_quiet_moves(position);
                }
                if node.prunes_move(self.parameters, &candidate, progress.alpha) || self.overlooks(mv) {
                    continue;
                }
            }
            if Some(mv) == node.hint && node.may_be_singular(self.depth) {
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
            let hinted = if Some(mv) == node.hint { node.hinted_pawn } else { Bitboard::EMPTY };
            let frame = &mut self.memory.frames[ply];
            (frame.landing, frame.quiet_move) = (Some(candidate.landing), candidate.is_quiet.then_some(mv));
            self.search_pushes(
                simd,
                node,
                &candidate,
                &PushOptions { mv, moved: &moved, pawns, hinted },
                &mut progress,
            );
            if self.stopped {
                return progress.best;
            }
            if progress.best.value >= node.window.beta {
                self.learn_from_cutoff(node, mv, &failed_moves);
                break;
            }
            let _ = failed_moves.try_push(mv);
            if ply > 0
                && may_prune(progress.best.value)
                && node.no_quiet_move_can_help(self.parameters, progress.alpha)
            {
                picker.skip_quiet_moves(position);
            }
        }

        if progress.best.value == -INFINITE {
            let is_stalemate = !has_move && node.guard.checkers.is_empty();
            progress.best.value = if node.excluded.is_some() || node.captures_only {
                node.window.alpha
            } else if is_stalemate {
                DRAW
            } else {
                value::loss_at(ply)
            };
        }
        progress.best
    }

    #[inline(always)]
    fn search_pushes<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        candidate: &Candidate,
        options: &PushOptions,
        progress: &mut Progress,
    ) {
        let mut pushes = self.rank_pushes(simd, node.position, node.ply, &mut progress.pawn_promise, options);
        let (mut pawn, mut push, mut move_value) =
            (pushes.next().map(|(pawn, _)| pawn), LatePush::default(), -INFINITE);
        progress.failed_pawns = Bitboard::EMPTY;
        loop {
            let next = options.moved.finish_unchecked(pawn);
            let is_first = progress.best.value == -INFINITE;
            let leads = progress.best.mv == Some(candidate.mv);
            let reduction = node.reduction(self.parameters, candidate, push, leads, next.is_check());
            let depth = if push.tried == 0 { candidate.depth } else { node.depth - 1 };
            let window = Window { alpha: progress.alpha, beta: node.window.beta };
            let value = self.search_child(simd, node, &next, window, depth, (!is_first).then_some(reduction));
            if self.stopped {
                return;
            }
            move_value = move_value.max(value);
            self.record(node, candidate, pawn, value, progress);

            let Some((next_pawn, doubt)) = pushes.next().filter(|_| value < node.window.beta) else { return };
            let blame = Blame::of(&next, candidate.mv, pawn, self.memory.frames[node.ply + 1].refutation);
            (pawn, push) = (Some(next_pawn), LatePush { tried: push.tried + 1, doubt });
            if progress.best.mv != Some(candidate.mv)
                && may_prune(move_value)
                && node.prunes_push(self.parameters, candidate, push, blame, progress.alpha - move_value)
            {
                return;
            }
        }
    }

    /// Principal variation search of one turn. Only a node's first turn has no reduction, and is
    /// trusted with the whole window at once.
    #[inline(always)]
    fn search_child<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        next: &Position,
        window: Window,
        mut depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        let (scout, ply) = (Window::above(window.alpha).flipped(), node.ply + 1);
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction / ONE_TURN).clamp(depth.min(1), depth);
            let mut value =
                -self.search_turn(simd, next, scout, reduced, ply, reduced < depth || !node.expects_cutoff);
            if value > window.alpha && reduced < depth {
                // A turn that does far better than its place in the order promised deserves a closer look.
                depth += i32::from(value > window.alpha + self.parameters.deeper_margin);
                value = -self.search_turn(simd, next, scout, depth, ply, !node.expects_cutoff);
            }
            if value <= window.alpha || !node.is_pv {
                return value;
            }
        }
        -self.search_turn(simd, next, window.flipped(), depth, ply, !node.is_pv && !node.expects_cutoff)
    }

    #[inline(always)]
    fn record(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        pawn: Option<Square>,
        value: i32,
        progress: &mut Progress,
    ) {
        progress.best.value = progress.best.value.max(value);
        if value > progress.alpha {
            progress.alpha = value;
            progress.best = Best { value, mv: Some(candidate.mv), pawn };
            if node.is_pv {
                let push = pawn.and_then(|pawn| Push::new(!node.position.side_to_move(), pawn));
                self.extend_variation(node.ply, Turn::new(None, candidate.mv, push));
            }
            if let Some(pawn) = pawn {
                let (bonus, malus) = node.history_changes(self.parameters);
                self.memory.history.reward_push(candidate.landing, pawn, bonus);
                for failed in progress.failed_pawns {
                    self.memory.history.reward_push(candidate.landing, failed, -malus);
                }
            }
        }
        progress.failed_pawns |= pawn.map_or(Bitboard::EMPTY, Bitboard::of);
    }

    /// Searches the other moves against a lower bar. If none reaches it, the table's move deserves more
    /// depth. If one reaches beta too, the node is settled, and that value is the error.
    #[inline(always)]
    fn singular_extension<S: Simd>(&mut self, simd: S, node: &Node, mv: Move) -> Result<i32, i32> {
        let stored = node.entry.map_or(DRAW, |entry| entry.value);
        let bar = stored - node.depth * self.parameters.singular_margin / 16;
        let window = Window::above(bar - 1);
        let others = Node {
            window,
            depth: (node.depth - 1) / 2,
            is_pv: false,
            excluded: Some(mv),
            hint: None,
            ..*node
        };
        let value = self.search_turns(simd, &others).value;
        if value < bar {
            Ok(1 + i32::from(!node.is_pv && value < bar - self.parameters.double_extension_margin))
        } else if value >= node.window.beta && !node.is_pv && !value::is_decisive(value) {
            Err(value)
        } else {
            Ok(-i32::from(stored >= node.window.beta || node.expects_cutoff))
        }
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node, best: Move, failed: &[Move]) {
        let (position, recent) = (node.position, self.recent_moves(node.ply));
        let (bonus, malus) = node.history_changes(self.parameters);

        if position.is_quiet(best) {
            self.memory.frames[node.ply].killer = Some(best);
        }
        self.memory.history.reward_move(position, best, Landing::of(position, best), recent, bonus);
        for &mv in failed {
            if position.is_quiet(best) || !position.is_quiet(mv) {
                self.memory.history.reward_move(position, mv, Landing::of(position, mv), recent, -malus);
            }
        }
    }
}
