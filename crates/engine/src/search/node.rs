//! One position of the main search: the choice, the TT probe, and the pruning before any move is tried.

use avalanche_rules::{
    Bitboard, Choice, Move, Position, Role, Square, Turn,
    raw::{CheckInfo, RawAfterMove, RawPosition},
};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{
    Worker,
    eval::Uncertainty,
    history::PieceTo,
    transposition::{Bound, Entry},
    value::{self, DRAW, INFINITE},
    worker::{Pv, pushed_pawn},
};
use crate::limits::MAX_PLY;

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    pub fn new(alpha: i32, beta: i32) -> Window {
        Window { alpha: alpha.max(-INFINITE), beta: beta.min(INFINITE) }
    }

    /// A null window, which asks only whether the value is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window as the opponent sees it.
    #[inline(always)]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A position whose next step is a move, and what the search wants to know of it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub position: &'a Position,
    pub checks: CheckInfo,
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    /// Whether an exact value is wanted.
    pub is_pv: bool,
    pub tt_pv: bool,
    pub cut_node: bool,
    /// The static eval, unless the side to move is in check.
    pub static_eval: Option<i32>,
    /// The same, or the TT's value where that is a better guess.
    pub eval: Option<i32>,
    /// Whether the static eval has risen since this side's last turn.
    pub improving: bool,
    pub uncertainty: Uncertainty,
    pub tt_entry: Option<Entry>,
    /// With `tt_pawn`, the turn to try first: the TT's, or else what refuted the push before.
    pub tt_move: Option<Move>,
    pub tt_pawn: Bitboard,
    /// The move left out, in the search for a singular extension.
    pub excluded: Option<Move>,
    /// Whether to try only the good captures, for ProbCut.
    pub captures_only: bool,
}

/// The best turn that a node has found.
#[derive(Clone, Copy)]
pub struct Best {
    pub value: i32,
    /// Set only once a turn has raised alpha.
    pub mv: Option<Move>,
    pub pawn: Option<Square>,
}

impl Best {
    #[inline(always)]
    pub fn at(value: i32) -> Best {
        Best { value, mv: None, pawn: None }
    }

    #[inline(always)]
    pub fn to_entry(self, position: &Position, beta: i32, depth: i32, tt_pv: bool) -> Entry {
        let pawns = position.board().pieces(!position.side_to_move(), Role::Pawn);
        let pawn_number =
            self.pawn.map_or(0, |pawn| (pawns & Bitboard(Bitboard::of(pawn).0 - 1)).len() as u8);
        let bound = match self.mv {
            _ if self.value >= beta => Bound::Lower,
            Some(_) if depth > 0 => Bound::Exact,
            _ => Bound::Upper,
        };
        Entry { mv: self.mv, pawn_number, value: self.value, depth, bound, tt_pv }
    }
}

/// The move and the pawn of a TT entry.
#[inline(always)]
pub fn tt_turn(entry: Option<Entry>, position: &Position) -> (Option<Move>, Bitboard) {
    let Some(entry) = entry.filter(|entry| entry.mv.is_some()) else {
        return (None, Bitboard::EMPTY);
    };
    let mut pawns = position.board().pieces(!position.side_to_move(), Role::Pawn).0;
    for _ in 0..entry.pawn_number {
        pawns &= pawns.wrapping_sub(1);
    }
    (entry.mv, Bitboard(pawns & pawns.wrapping_neg()))
}

impl Worker<'_> {
    /// The value of a position between turns, for the side to move.
    #[simd]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        mut window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
    ) -> i32 {
        self.td.stack[ply].begin();
        if ply > 0 {
            if self.stopped {
                return DRAW;
            }
            self.shared.tt.prefetch(simd, self.key(position));
            self.count_node(ply);
            if self.is_drawn(position, ply) || ply >= MAX_PLY {
                return DRAW;
            }
            // Mate distance pruning.
            window.alpha = window.alpha.max(value::loss_at(ply));
            window.beta = window.beta.min(value::win_at(ply + 1));
            if window.alpha >= window.beta {
                return window.alpha;
            }
            if position.board().occupied().len() <= self.table_men
                && let Some(value) = self.look_up(position, depth, ply)
            {
                return value;
            }
        }
        match position.pushed_to_last_rank() {
            Some(square) => self.search_choices(simd, position, square, window, depth, ply),
            None if depth <= 0 => self.qsearch(simd, position, window, depth, ply),
            None => self.search_node(simd, position, window, depth, ply, cut_node),
        }
    }

    /// Below the root no choice can check the pusher, because losing pushes are never played.
    #[simd]
    fn search_choices<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        square: Square,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> i32 {
        let mut roles = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];
        if let Some(pv_choice) = self.root.pv_turn.and_then(Turn::choice).filter(|_| ply == 0) {
            roles.sort_by_key(|&role| role != pv_choice.role);
        }
        let (mut best, mut best_line) = (-INFINITE, Pv::new());
        for role in roles {
            let choice = Choice { square, role };
            if ply == 0 {
                if !self.root.allows(choice) {
                    continue;
                }
                self.root.choice = Some(choice);
            } else if !is_worth_choosing(role, best, depth) {
                continue;
            }
            let chosen = position.choose_unchecked(choice);
            self.td.stack[ply].begin();
            let value = if ply == 0 && chosen.is_self_check() {
                value::win_at(0)
            } else if depth <= 0 {
                self.qsearch(simd, &chosen, window, depth, ply)
            } else {
                self.search_node(simd, &chosen, window, depth, ply, false)
            };
            let line = &mut self.td.stack[ply].pv;
            if self.stopped && line.is_empty() {
                break;
            }
            best = best.max(value);
            if value > window.alpha {
                match line.first().map(|turn| (turn.mv(), turn.push())) {
                    Some((Some(mv), push)) => line[0] = Turn::new(Some(choice), mv, push),
                    _ if chosen.legal_moves().is_empty() => line.push(Turn::final_choice(choice)),
                    _ => {}
                }
                best_line.clone_from(line);
                window.alpha = value;
            }
            if value >= window.beta || self.stopped {
                break;
            }
        }
        self.td.stack[ply].pv = best_line;
        best
    }

    #[simd]
    fn search_node<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
        cut_node: bool,
    ) -> i32 {
        let (key, is_pv) = (self.key(position), window.is_open() || ply == 0);
        // The TT's bucket is still on its way from memory, so this comes first though a cutoff wastes it.
        let checks = position.check_info();
        self.td.evaluator.update(simd, position, ply);

        let tt_entry = self.shared.tt.probe(key, ply);
        if let Some(entry) = tt_entry
            && !is_pv
            && entry.depth >= depth
            && entry.decides(window.beta)
            && position.halfmove_clock() < 90
        {
            self.td.stack[ply].refutation = entry.mv;
            return entry.value;
        }

        let (static_eval, uncertainty) =
            if checks.checkers.is_empty() { Some(self.static_eval(simd, position, key, ply)) } else { None }
                .unzip();
        let earlier_eval = ply.checked_sub(2).and_then(|ply| self.td.stack[ply].static_eval);
        self.td.stack[ply].static_eval = static_eval;
        self.td.stack[ply + 2].killer = None;

        self.update_history_by_eval(ply);
        let sibling = self.sibling(ply);
        let (tt_move, tt_pawn) = match (self.root.pv_turn, tt_turn(tt_entry, position)) {
            (Some(turn), _) if ply == 0 => (turn.mv(), pushed_pawn(turn)),
            (_, (None, _)) => (sibling.mv, sibling.pawn),
            (_, stored) => stored,
        };
        let refined = |eval| tt_entry.map_or(eval, |entry| entry.refine(eval));
        let mut node = Node {
            position,
            checks,
            window,
            depth,
            ply,
            is_pv,
            tt_pv: is_pv || tt_entry.is_some_and(|entry| entry.tt_pv),
            cut_node,
            static_eval,
            eval: static_eval.map(refined),
            improving: static_eval.is_some() && static_eval > earlier_eval,
            uncertainty: uncertainty.unwrap_or_default(),
            tt_entry,
            tt_move,
            tt_pawn,
            excluded: None,
            captures_only: false,
        };

        if !is_pv && let Some(eval) = static_eval {
            let eval = refined(eval + sibling.error * self.params.sibling_weight / 128);
            node.depth += node.hindsight(self.params, eval, self.td.stack[ply - 1].reduction);
            if let Some(value) = self.prune_node(simd, &node, eval) {
                return value;
            }
        }
        if !is_pv && let Some(value) = self.probcut(simd, &node) {
            return value;
        }
        node.depth -= i32::from(node.internal_iterative_reduction(self.params));

        let mut best = self.move_loop(simd, &node);
        best.value = node.tempered(self.params, best.value);
        // A root that leaves turns out has not found the position's value.
        if !self.stopped && (ply > 0 || self.root.allowed.is_none()) {
            let entry = best.to_entry(position, window.beta, node.depth, node.tt_pv);
            self.shared.tt.store(key, ply, entry);
            self.update_correction_history(&node, &entry);
            self.td.stack[ply].refute(best.mv, best.pawn);
            if best.value <= window.alpha {
                self.update_last_move_history(ply, self.params.history_of_fail_low * depth.min(8));
            }
        }
        best.value
    }

    /// Razoring, reverse futility pruning and null move pruning.
    #[inline(always)]
    fn prune_node<S: Simd>(&mut self, simd: S, node: &Node, eval: i32) -> Option<i32> {
        let Window { alpha, beta } = node.window;
        if value::is_decisive(beta) {
            return None;
        }
        if node.razoring(self.params, eval) {
            let value = self.qsearch(simd, node.position, node.window, 0, node.ply);
            return (value <= alpha).then_some(value);
        }
        if eval < beta {
            return None;
        }
        let skipped = node.position.skip_move();
        let safe_pushes = skipped.safe_pushes();
        if safe_pushes != skipped.pushes() && !safe_pushes.several() {
            return None;
        }
        if node.reverse_futility_pruning(self.params, eval) {
            return Some(eval.midpoint(beta));
        }
        if !node.allows_null_move(self.params, eval) || self.td.stack[node.ply - 1].piece_to.is_none() {
            return None;
        }
        let pawn = self.pawn_after_null_move(simd, node, &skipped, safe_pushes);
        let (next, ss) = (skipped.finish_unchecked(pawn), &mut self.td.stack[node.ply]);
        (ss.piece_to, ss.pushed) = (None, pawn.map(|pawn| PieceTo::of_push(node.position, pawn)));
        let depth = node.depth_after_null_move(self.params, eval);
        let earlier = self.after_null_move.replace(node.ply + 1);
        let value = -self.search(simd, &next, node.window.flipped(), depth, node.ply + 1, false);
        self.after_null_move = earlier;
        (value >= beta).then_some(if value::is_win(value) { beta } else { value })
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would do so in the full one.
    #[inline(always)]
    fn probcut<S: Simd>(&mut self, simd: S, node: &Node) -> Option<i32> {
        let probcut_beta = node.window.beta + self.params.probcut_margin;
        node.static_eval?;
        if node.depth < 4
            || value::is_decisive(probcut_beta)
            || value::is_decisive(node.window.beta)
            || node.tt_entry.is_some_and(|entry| entry.value < probcut_beta)
        {
            return None;
        }
        let shallow = Node {
            window: Window::above(probcut_beta - 1),
            depth: node.depth - 3,
            captures_only: true,
            tt_move: None,
            ..*node
        };
        let Best { value, mv, .. } = self.move_loop(simd, &shallow);
        self.td.stack[node.ply].refutation = mv;
        let margin = if value::is_win(value) { 0 } else { self.params.probcut_margin };
        (value >= probcut_beta && !self.stopped).then_some(value - margin)
    }

    /// A quiet move that raised the static eval is likely to be good elsewhere too.
    #[inline(always)]
    fn update_history_by_eval(&mut self, ply: usize) {
        let stack = &self.td.stack;
        if ply > 0
            && let (Some(before), Some(after)) = (stack[ply - 1].static_eval, stack[ply].static_eval)
        {
            let gain = (self.params.history_eval_offset - before - after).clamp(-150, 150);
            self.update_last_move_history(ply, gain * self.params.history_per_eval_gain);
        }
    }

    #[inline(always)]
    fn update_last_move_history(&mut self, ply: usize, bonus: i32) {
        let Some(ss) = ply.checked_sub(1).map(|ply| &self.td.stack[ply]) else { return };
        if let (Some(piece_to), Some(mv)) = (ss.piece_to, ss.quiet_move) {
            let recent = self.recent_moves(ply - 1);
            self.td.history.update_quiet(mv, piece_to, recent, bonus);
        }
    }

    #[inline(always)]
    fn update_correction_history(&mut self, node: &Node, result: &Entry) {
        if let Some(static_eval) = node.static_eval
            && result.mv.is_none_or(|mv| node.position.captured(mv).is_none())
            && result.decides(static_eval)
        {
            let (recent, error) = (self.recent_moves(node.ply), result.value - static_eval);
            self.td.history.update_correction(node.position, recent, error, node.depth);
        }
    }
}

/// A rook or a bishop differs from a queen only around stalemate, and a knight seldom does better.
#[inline(always)]
fn is_worth_choosing(role: Role, best: i32, depth: i32) -> bool {
    value::is_loss(best) || depth > 0 && best == DRAW || role == Role::Knight && depth >= 5
}
