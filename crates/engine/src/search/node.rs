//! One position of the main search: the choice, the table, and the cutoffs before any move is tried.

use avalanche_rules::{
    Bitboard, Choice, Move, Position, Role, Square, Turn,
    raw::{Guard, RawAfterMove, RawPosition},
};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{
    MAX_PLY, Worker,
    outlook::Outlook,
    table::{Bound, Entry},
    value::{self, DRAW, INFINITE},
    worker::Variation,
};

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

    /// Asks only whether the value is above `alpha`.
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
    pub guard: Guard,
    pub window: Window,
    pub depth: i32,
    pub ply: usize,
    /// Whether an exact value is wanted.
    pub is_pv: bool,
    pub was_pv: bool,
    pub expects_cutoff: bool,
    /// The static value, unless the side to move is in check.
    pub estimate: Option<i32>,
    /// Whether the static value has risen since this side's last turn.
    pub improving: bool,
    pub outlook: Outlook,
    pub entry: Option<Entry>,
    /// The move and the pawn to try first.
    pub hint: Option<Move>,
    pub hinted_pawn: Bitboard,
    /// The move left out, while asking whether it is the only good one.
    pub excluded: Option<Move>,
    /// Whether to try only the captures that the policy finds likely.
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
    pub fn to_entry(self, position: &Position, beta: i32, depth: i32, was_pv: bool) -> Entry {
        let pawns = position.board().pieces(!position.side_to_move(), Role::Pawn);
        let pawn_number =
            self.pawn.map_or(0, |pawn| (pawns & Bitboard(Bitboard::of(pawn).0 - 1)).len() as u8);
        let bound = match self.mv {
            _ if self.value >= beta => Bound::Lower,
            Some(_) if depth > 0 => Bound::Exact,
            _ => Bound::Upper,
        };
        Entry { mv: self.mv, pawn_number, value: self.value, depth, bound, was_pv }
    }
}

/// The move and the pawn of a table entry.
#[inline(always)]
pub fn hint_of(entry: Option<Entry>, position: &Position) -> (Option<Move>, Bitboard) {
    let Some(entry) = entry.filter(|entry| entry.mv.is_some()) else { return (None, Bitboard::EMPTY) };
    let mut pawns = position.board().pieces(!position.side_to_move(), Role::Pawn).0;
    for _ in 0..entry.pawn_number {
        pawns &= pawns.wrapping_sub(1);
    }
    (entry.mv, Bitboard(pawns & pawns.wrapping_neg()))
}

impl Worker<'_> {
    /// The value of a position between turns, for the side to move.
    #[simd]
    pub(super) fn search_turn<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
        expects_cutoff: bool,
    ) -> i32 {
        self.memory.frames[ply].variation.clear();
        self.memory.frames[ply].refutation = None;
        let mut window = window;
        if ply > 0 {
            if self.stopped {
                return DRAW;
            }
            self.job.table.prefetch(simd, self.key(position));
            self.count_node(ply);
            if self.is_drawn(position, ply) || ply >= MAX_PLY {
                return DRAW;
            }
            // No result here can beat a quicker one that is already known.
            window.alpha = window.alpha.max(value::loss_at(ply));
            window.beta = window.beta.min(value::win_at(ply + 1));
            if window.alpha >= window.beta {
                return window.alpha;
            }
        }
        match position.pushed_to_last_rank() {
            Some(square) => self.search_choices(simd, position, square, window, depth, ply),
            None if depth <= 0 => self.quiesce(simd, position, window, depth, ply),
            None => self.search_moves(simd, position, window, depth, ply, expects_cutoff),
        }
    }

    /// Below the root no choice can check the pusher, because losing pushes are never played.
    #[simd]
    fn search_choices<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        square: Square,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> i32 {
        let mut roles = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];
        if let Some(favourite) = self.root.favourite.and_then(Turn::choice).filter(|_| ply == 0) {
            roles.sort_by_key(|&role| role != favourite.role);
        }
        let (mut window, mut best, mut best_line) = (window, -INFINITE, Variation::new());
        for role in roles {
            let choice = Choice { square, role };
            if ply == 0 {
                if self
                    .root
                    .allowed
                    .as_ref()
                    .is_some_and(|turns| turns.iter().all(|turn| turn.choice() != Some(choice)))
                {
                    continue;
                }
                self.root.choice = Some(choice);
            } else if !is_worth_choosing(role, best, depth) {
                continue;
            }
            let chosen = position.choose_unchecked(choice);
            self.memory.frames[ply].variation.clear();
            let value = if ply == 0 && chosen.is_self_check() {
                value::win_at(0)
            } else if depth <= 0 {
                self.quiesce(simd, &chosen, window, depth, ply)
            } else {
                self.search_moves(simd, &chosen, window, depth, ply, false)
            };
            let line = &mut self.memory.frames[ply].variation;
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
        self.memory.frames[ply].variation = best_line;
        best
    }

    #[simd]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        window: Window,
        depth: i32,
        ply: usize,
        expects_cutoff: bool,
    ) -> i32 {
        let (key, is_pv) = (self.key(position), window.is_open() || ply == 0);
        // The table's bucket is still on its way from memory, so this comes first though a cutoff wastes it.
        let guard = position.guard();
        self.memory.evaluator.enter(simd, position, ply);

        let entry = self.job.table.probe(key, ply);
        if let Some(entry) = entry
            && !is_pv
            && entry.depth >= depth
            && entry.decides(window.beta)
            && position.halfmove_clock() < 90
        {
            self.memory.frames[ply].refutation = entry.mv;
            return entry.value;
        }

        let estimate =
            if guard.checkers.is_empty() { Some(self.estimate(simd, position, ply)) } else { None };
        let earlier_estimate = ply.checked_sub(2).and_then(|ply| self.memory.frames[ply].estimate);
        self.memory.frames[ply].estimate = estimate;
        self.memory.frames[ply + 2].killer = None;

        self.learn_from_estimates(ply);
        let (hint, hinted_pawn) = match self.root.favourite {
            Some(turn) if ply == 0 => {
                (turn.mv(), turn.push().map_or(Bitboard::EMPTY, |push| push.from().into()))
            }
            _ => hint_of(entry, position),
        };
        let mut node = Node {
            position,
            guard,
            window,
            depth,
            ply,
            is_pv,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            expects_cutoff,
            estimate,
            improving: estimate.is_some() && estimate > earlier_estimate,
            outlook: Outlook::of(simd, &self.memory.evaluator, position, ply, estimate),
            entry,
            hint,
            hinted_pawn,
            excluded: None,
            captures_only: false,
        };

        if !is_pv && let Some(value) = self.cutoff_without_moving(simd, &node) {
            return value;
        }
        if !is_pv && let Some(value) = self.cutoff_by_capture(simd, &node) {
            return value;
        }
        node.depth -= i32::from(node.lacks_a_hint());

        let best = self.search_turns(simd, &node);
        // A root that leaves turns out has not found the position's value.
        if !self.stopped && (ply > 0 || self.root.allowed.is_none()) {
            let entry = best.to_entry(position, window.beta, node.depth, node.was_pv);
            self.job.table.store(key, ply, entry);
            self.learn_correction(&node, &entry);
            self.memory.frames[ply].refutation = best.mv;
            if best.value <= window.alpha {
                self.reward_last_move(ply, self.parameters.history_of_fail_low * depth.min(8));
            }
        }
        best.value
    }

    /// Tries to settle a node from its static value, or by letting the opponent move twice.
    #[inline(always)]
    fn cutoff_without_moving<S: Simd>(&mut self, simd: S, node: &Node) -> Option<i32> {
        let Window { alpha, beta } = node.window;
        let estimate = node.estimate.filter(|_| !value::is_decisive(beta))?;
        let guess = match node.entry {
            Some(entry) if entry.decides(estimate) && !value::is_decisive(entry.value) => entry.value,
            _ => estimate,
        };
        if node.is_hopeless(self.parameters, guess) {
            let value = self.quiesce(simd, node.position, node.window, 0, node.ply);
            return (value <= alpha).then_some(value);
        }
        if guess < beta {
            return None;
        }
        let skipped = node.position.skip_move();
        let safe_pushes = skipped.safe_pushes();
        if safe_pushes != skipped.pushes() && !safe_pushes.several() {
            return None;
        }
        if node.is_far_ahead(self.parameters, guess) {
            return Some(guess.midpoint(beta));
        }
        if !node.may_skip_move(self.parameters, guess) || self.memory.frames[node.ply - 1].landing.is_none() {
            return None;
        }
        let next = skipped.finish_unchecked(self.pawn_after_null_move(
            simd,
            node.position,
            node.ply,
            &skipped,
            safe_pushes,
        ));
        self.memory.frames[node.ply].landing = None;
        let depth = node.depth_after_null_move(self.parameters, guess);
        let value = -self.search_turn(simd, &next, node.window.flipped(), depth, node.ply + 1, false);
        (value >= beta).then_some(if value::is_win(value) { beta } else { value })
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search would do so in the full one.
    #[inline(always)]
    fn cutoff_by_capture<S: Simd>(&mut self, simd: S, node: &Node) -> Option<i32> {
        let bar = node.window.beta + self.parameters.probcut_margin;
        node.estimate?;
        if node.depth < 4
            || value::is_decisive(bar)
            || value::is_decisive(node.window.beta)
            || node.entry.is_some_and(|entry| entry.value < bar)
        {
            return None;
        }
        let shallow = Node {
            window: Window::above(bar - 1),
            depth: node.depth - 3,
            captures_only: true,
            hint: None,
            ..*node
        };
        let Best { value, mv, .. } = self.search_turns(simd, &shallow);
        self.memory.frames[node.ply].refutation = mv;
        (value >= bar && !self.stopped).then_some(if value::is_win(value) {
            value
        } else {
            value - self.parameters.probcut_margin
        })
    }

    /// A quiet move that raised the static value is likely to be good elsewhere too.
    #[inline(always)]
    fn learn_from_estimates(&mut self, ply: usize) {
        let frames = &self.memory.frames;
        if ply > 0
            && let (Some(before), Some(after)) = (frames[ply - 1].estimate, frames[ply].estimate)
        {
            let gain = (self.parameters.usual_loss - before - after).clamp(-150, 150);
            self.reward_last_move(ply, gain * self.parameters.history_per_gain);
        }
    }

    #[inline(always)]
    fn reward_last_move(&mut self, ply: usize, change: i32) {
        let Some(frame) = ply.checked_sub(1).map(|ply| &self.memory.frames[ply]) else { return };
        if let (Some(landing), Some(mv)) = (frame.landing, frame.quiet_move) {
            let recent = self.recent_moves(ply - 1);
            self.memory.history.reward_quiet(mv, landing, recent, change);
        }
    }

    #[inline(always)]
    fn learn_correction(&mut self, node: &Node, result: &Entry) {
        if let Some(estimate) = node.estimate
            && result.mv.is_none_or(|mv| node.position.captured(mv).is_none())
            && result.decides(estimate)
        {
            self.memory.history.correct(node.position, result.value - estimate, node.depth);
        }
    }
}

/// A rook or a bishop differs from a queen only around stalemate, and a knight seldom does better.
#[inline(always)]
fn is_worth_choosing(role: Role, best: i32, depth: i32) -> bool {
    value::is_loss(best) || depth > 0 && best == DRAW || role == Role::Knight && depth >= 5
}
