//! Each rule by which the search looks less deeply, or not at all.

use avalanche_rules::{
    Bitboard, Move, Position, Role, Square,
    raw::{RawPosition, attacks},
};

use super::{Parameters, history::Landing, node::Node, table::Bound, value};
use crate::exchange;

/// Reductions are counted in fractions of a turn.
pub const ONE_TURN: i32 = 1024;

/// Sixteen times the natural logarithm, to within a few percent.
#[inline(always)]
fn logarithm(number: i32) -> i32 {
    // A float's bits are nearly linear in its base-2 logarithm.
    let log2_in_256ths = ((number.max(1) as f32).to_bits() >> 15) as i32 - (127 << 8);
    log2_in_256ths * 11 / 256
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// Nothing is pruned while all that has been tried loses, so a loss is always proved.
#[inline(always)]
pub fn may_prune(best: i32) -> bool {
    !value::is_loss(best)
}

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    pub landing: Landing,
    /// Its place in the order, from 1.
    pub number: i32,
    /// The depth left after it.
    pub depth: i32,
    pub is_quiet: bool,
    merit: i32,
    /// The reduction for coming late in the order.
    lateness: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new(node: &Node, parameters: &Parameters, mv: Move, number: i32, merit: i32) -> Candidate {
        let landing = Landing::of(node.position, mv);
        let is_quiet = node.position.is_quiet(mv);
        let lateness = parameters.reduction_base
            + logarithm(node.depth) * logarithm(number) * parameters.reduction_growth / 256;
        Candidate { mv, landing, number, depth: node.depth - 1, is_quiet, merit, lateness }
    }

    /// About how deeply the move would really be searched.
    #[inline(always)]
    fn likely_depth(&self, parameters: &Parameters) -> i32 {
        (self.depth + 1 - (self.lateness - self.merit * parameters.reduction_merit / 1024) / ONE_TURN).max(0)
    }
}

/// Where a push comes among those after its move.
#[derive(Clone, Copy, Default)]
pub struct LatePush {
    /// How many were tried before it.
    pub tried: i32,
    /// How much less promising it is than the likeliest.
    pub doubt: i32,
}

/// Which step of a failed turn the opponent's answer punished.
#[derive(Clone, Copy)]
pub enum Blame {
    Move,
    Push,
    Unclear,
}

impl Blame {
    #[inline(always)]
    pub fn of(after: &Position, mv: Move, pushed: Option<Square>, answer: Option<Move>) -> Blame {
        let (Some(pawn), Some(answer)) = (pushed, answer) else { return Blame::Unclear };
        let crossed = attacks::between(answer.from(), answer.to()) | answer.to();
        if crossed.contains(pawn) || Bitboard::of(pawn).ahead(after.side_to_move()).contains(answer.from()) {
            Blame::Push
        } else if answer.to() == mv.to() {
            Blame::Move
        } else {
            Blame::Unclear
        }
    }
}

impl Node<'_> {
    /// Razoring: so far behind that only a capture could help.
    #[inline(always)]
    pub fn is_hopeless(&self, parameters: &Parameters, guess: i32) -> bool {
        self.depth <= 3
            && guess + parameters.razor_base + parameters.razor_per_depth * self.depth < self.window.alpha
    }

    /// Reverse futility: so far ahead that the few turns left will not change it.
    #[inline(always)]
    pub fn is_far_ahead(&self, parameters: &Parameters, guess: i32) -> bool {
        let turns = self.depth - i32::from(self.improving);
        self.depth <= 8
            && guess
                - parameters.static_cutoff_base
                - parameters.static_cutoff_per_depth * turns
                - parameters.static_cutoff_per_risk * self.outlook.risk / 256
                >= self.window.beta
    }

    /// A side with only king and pawns may be in zugzwang, where skipping the move would help.
    #[inline(always)]
    pub fn may_skip_move(&self, parameters: &Parameters, guess: i32) -> bool {
        let board = self.position.board();
        let officers = board.by_color(self.position.side_to_move()) & !board.by_role(Role::Pawn);
        self.depth >= 3 && guess >= self.window.beta + parameters.null_move_margin && officers.several()
    }

    #[inline(always)]
    pub fn depth_after_null_move(&self, parameters: &Parameters, guess: i32) -> i32 {
        let surplus = (guess - self.window.beta).min(768);
        (self.depth - (parameters.null_move_reduction + self.depth * 256 + surplus * 4) / ONE_TURN).max(0)
    }

    /// A node that no earlier depth found a move for is probably not important.
    #[inline(always)]
    pub fn lacks_a_hint(&self) -> bool {
        self.hint.is_none() && self.depth >= 4 && self.ply > 0 && (self.is_pv || self.expects_cutoff)
    }

    #[inline(always)]
    pub fn may_be_singular(&self, root_depth: i32) -> bool {
        self.depth >= 6
            && (1..2 * root_depth).contains(&(self.ply as i32))
            && self.entry.is_some_and(|entry| {
                entry.depth >= self.depth - 3
                    && entry.bound != Bound::Upper
                    && !value::is_decisive(entry.value)
            })
    }

    /// Late move pruning.
    #[inline(always)]
    pub fn has_seen_enough_quiet_moves(&self, parameters: &Parameters, candidate: &Candidate) -> bool {
        let sixteenths = parameters.late_move_base + parameters.late_move_growth * self.depth * self.depth;
        candidate.number * if self.improving { 16 } else { parameters.late_move_not_improving } >= sixteenths
            || candidate.is_quiet && candidate.merit < self.least_merit(parameters)
    }

    #[inline(always)]
    fn least_merit(&self, parameters: &Parameters) -> i32 {
        -parameters.late_merit_base - parameters.late_merit_per_depth * self.depth
    }

    /// So far behind that the quiet moves are not even worth listing, checks included.
    #[inline(always)]
    pub fn no_quiet_move_can_help(&self, parameters: &Parameters, alpha: i32) -> bool {
        self.estimate
            .is_some_and(|estimate| estimate + parameters.quiet_futility_per_depth * self.depth <= alpha)
    }

    #[inline(always)]
    pub fn prunes_move(&self, parameters: &Parameters, candidate: &Candidate, alpha: i32) -> bool {
        let depth = candidate.likely_depth(parameters);
        if !candidate.is_quiet {
            return candidate.merit + parameters.late_capture_merit < self.least_merit(parameters)
                || !exchange::gains(
                    self.position,
                    candidate.mv,
                    -parameters.capture_exchange_margin * self.depth,
                );
        }
        let margin = parameters.futility_base + parameters.futility_per_depth * depth;
        let is_futile = depth <= 7 && self.estimate.is_some_and(|estimate| estimate + margin <= alpha);
        is_futile && !self.may_check(candidate)
            || !exchange::gains(
                self.position,
                candidate.mv,
                -parameters.quiet_exchange_margin * depth * depth,
            )
    }

    /// Whether the moved piece checks, or would once a pawn is pushed out of its way.
    #[inline(always)]
    fn may_check(&self, candidate: &Candidate) -> bool {
        let (board, us, mv) = (self.position.board(), self.position.side_to_move(), candidate.mv);
        attacks::piece(us, candidate.landing.role(), mv.to(), board.occupied() ^ board.pushable_pawns(!us))
            .contains(board.king(!us))
    }

    /// Most pushes are alike, so one that the policy doubts is tried only after a move that matters, and
    /// only where the pushes before it came close.
    #[inline(always)]
    pub fn prunes_push(
        &self,
        parameters: &Parameters,
        candidate: &Candidate,
        push: LatePush,
        blame: Blame,
        shortfall: i32,
    ) -> bool {
        let favour = when(candidate.number == 1, parameters.push_doubt_first_move)
            + when(self.ply == 0, parameters.push_doubt_root)
            + match blame {
                Blame::Move => -parameters.push_doubt_move_at_fault,
                Blame::Push => parameters.push_doubt_push_at_fault,
                Blame::Unclear => 0,
            };
        // A push that failed by more than this may have been the cause of it.
        let shortfall = shortfall.min(parameters.push_shortfall_limit);
        let allowed = parameters.push_doubt_base
            + parameters.push_doubt_per_depth * candidate.likely_depth(parameters)
            + favour;
        push.doubt
            + parameters.push_doubt_per_try * push.tried
            + parameters.push_doubt_per_shortfall * shortfall / 16
            > allowed
    }

    /// Late move reductions, and late push reductions on top. The move that `leads` the node so far is
    /// not late, whatever its place in the order.
    #[inline(always)]
    pub fn reduction(
        &self,
        parameters: &Parameters,
        candidate: &Candidate,
        push: LatePush,
        leads: bool,
        checks: bool,
    ) -> i32 {
        let for_move = candidate.lateness
            + when(self.expects_cutoff, parameters.reduction_cut_node)
            + when(!self.improving, parameters.reduction_not_improving)
            - when(!candidate.is_quiet, parameters.reduction_capture)
            - self.outlook.hope * parameters.reduction_per_hope / 256
            - candidate.merit * parameters.reduction_merit / 1024;
        let for_push =
            parameters.push_reduction_base + parameters.push_reduction_per_doubt * push.doubt / 256;
        when(candidate.number > 1 && !leads, for_move) + when(push.tried > 0, for_push)
            - when(self.was_pv, parameters.reduction_pv)
            - when(checks, parameters.reduction_check)
    }

    /// What history gains for a step that worked, and loses for one that failed.
    #[inline(always)]
    pub fn history_changes(&self, parameters: &Parameters) -> (i32, i32) {
        let depth = self.depth.min(8);
        (parameters.history_bonus * depth, parameters.history_malus * depth)
    }
}
