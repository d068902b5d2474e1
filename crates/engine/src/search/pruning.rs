//! The conditions and margins of each pruning, reduction and extension.

use avalanche_rules::{Move, Role, raw::RawPosition};

use super::{Parameters, history::PieceTo, movepick::Picked, node::Node, transposition::Bound, value};
use crate::see::see;

/// Reductions are counted in fractions of a turn.
pub const ONE_TURN: i32 = 1024;

/// Sixteen times the natural logarithm, to within a few percent.
#[inline(always)]
pub fn logarithm(number: i32) -> i32 {
    // A float's bits are nearly linear in its base-2 logarithm.
    let log2_in_256ths = ((number.max(1) as f32).to_bits() >> 15) as i32 - (127 << 8);
    log2_in_256ths * 11 / 256
}

#[inline(always)]
pub fn when(condition: bool, amount: i32) -> i32 {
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
    pub piece_to: PieceTo,
    /// Its place in the order, from 1.
    pub number: i32,
    /// The depth left after it.
    pub depth: i32,
    pub is_quiet: bool,
    /// Its ordering score.
    pub score: i32,
    /// The reduction for coming late in the order, and for a score below the likeliest quiet move's.
    base_reduction: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new(node: &Node, params: &Parameters, picked: Picked, number: i32) -> Candidate {
        let Picked { mv, score, max_logit } = picked;
        let (piece_to, is_quiet) = (PieceTo::of(node.position, mv), node.position.is_quiet(mv));
        let per_score = params.lmr_per_score - params.lmr_score_decay * logarithm(node.depth) / 16;
        let base_reduction = params.lmr_base
            + logarithm(node.depth) * logarithm(number) * params.lmr_growth / 256
            - (score - max_logit) * per_score / 1024;
        Candidate { mv, piece_to, number, depth: node.depth - 1, is_quiet, score, base_reduction }
    }

    /// About how deeply the move would really be searched.
    #[inline(always)]
    fn lmr_depth(&self) -> i32 {
        (self.depth + 1 - self.base_reduction / ONE_TURN).max(0)
    }
}

/// Where a push comes among those after its move.
#[derive(Clone, Copy, Default)]
pub struct LatePush {
    /// How many were tried before it.
    pub tried: i32,
    /// How far its logit is below the likeliest push's.
    pub logit_gap: i32,
}

impl Node<'_> {
    /// So far behind that only a capture could help.
    #[inline(always)]
    pub fn razoring(&self, params: &Parameters, eval: i32) -> bool {
        self.depth <= 3
            && eval + params.razoring_base + params.razoring_per_depth * self.depth < self.window.alpha
    }

    /// RFP: so far ahead that the few turns left will not change it.
    #[inline(always)]
    pub fn reverse_futility_pruning(&self, params: &Parameters, eval: i32) -> bool {
        let turns = self.depth - i32::from(self.improving);
        self.depth <= 8
            && eval
                - params.rfp_base
                - params.rfp_per_depth * turns
                - (params.rfp_per_downside * self.uncertainty.downside
                    - params.rfp_per_upside * self.uncertainty.upside)
                    / 256
                >= self.window.beta
    }

    /// A side with only king and pawns may be in zugzwang, where a null move would help.
    #[inline(always)]
    pub fn allows_null_move(&self, params: &Parameters, eval: i32) -> bool {
        let board = self.position.board();
        let non_pawns = board.by_color(self.position.side_to_move()) & !board.by_role(Role::Pawn);
        16 * self.depth >= params.null_move_depth
            && eval >= self.window.beta + params.null_move_margin
            && non_pawns.several()
    }

    #[inline(always)]
    pub fn depth_after_null_move(&self, params: &Parameters, eval: i32) -> i32 {
        let surplus = (eval - self.window.beta).min(768);
        (self.depth
            - (params.null_move_reduction + self.depth * params.null_move_per_depth + surplus * 4) / ONE_TURN)
            .max(0)
    }

    /// Hindsight: a reduced turn whose eval looks good for its player gets a turn back, and any that looks bad loses one.
    #[inline(always)]
    pub fn hindsight(&self, params: &Parameters, eval: i32, reduction: i32) -> i32 {
        i32::from(reduction >= 2 && eval < self.window.beta - params.hindsight_deeper)
            - i32::from(self.depth >= 2 && eval >= self.window.beta + params.hindsight_shallower)
    }

    /// A fail-high from a shallow search overstates, so it is drawn toward beta.
    #[inline(always)]
    pub fn tempered(&self, params: &Parameters, value: i32) -> i32 {
        let beta = self.window.beta;
        let is_estimate = self.ply > 0 && !value::is_decisive(value) && !value::is_decisive(beta);
        value
            - when(
                is_estimate,
                (value - beta).max(0) * params.fail_high_blend.clamp(0, 128) / (64 * (self.depth + 1)),
            )
    }

    /// IIR: a node that no earlier depth found a move for is probably not important.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self, params: &Parameters) -> bool {
        self.tt_move.is_none()
            && 16 * self.depth >= params.iir_depth
            && self.ply > 0
            && (self.is_pv || self.cut_node)
    }

    #[inline(always)]
    pub fn may_be_singular(&self, params: &Parameters, root_depth: i32) -> bool {
        16 * self.depth >= params.singular_depth
            && (1..2 * root_depth).contains(&(self.ply as i32))
            && self.tt_entry.is_some_and(|entry| {
                entry.depth >= self.depth - 3
                    && entry.mv.is_some()
                    && entry.bound != Bound::Upper
                    && !value::is_decisive(entry.value)
            })
    }

    /// SEE pruning.
    #[inline(always)]
    pub fn loses_too_much(&self, params: &Parameters, candidate: &Candidate) -> bool {
        let margin = if candidate.is_quiet {
            params.see_quiet_margin * candidate.lmr_depth().pow(2)
        } else {
            params.see_capture_margin * self.depth
        };
        !see(self.position, candidate.mv, -margin)
    }

    /// Late move reductions (LMR), and late push reductions on top. The move that `leads` the node so far
    /// is not late, whatever its place in the order.
    #[inline(always)]
    pub fn lmr(
        &self,
        params: &Parameters,
        candidate: &Candidate,
        push: LatePush,
        leads: bool,
        checks: bool,
    ) -> i32 {
        let for_move = candidate.base_reduction
            + when(self.cut_node, params.lmr_cut_node)
            + when(!self.improving, params.lmr_not_improving)
            - when(!candidate.is_quiet, params.lmr_capture)
            - self.uncertainty.upside * params.lmr_per_upside / 256
            + self.eval.map_or(0, |eval| (self.window.alpha - eval).clamp(-100, 400))
                * params.lmr_per_deficit
                / 128;
        let for_push = params.push_reduction_base + params.push_reduction_per_gap * push.logit_gap / 256;
        when(candidate.number > 1 && !leads, for_move) + when(push.tried > 0, for_push)
            - when(self.tt_pv, params.lmr_tt_pv)
            - when(checks, params.lmr_check)
    }

    #[inline(always)]
    pub fn history_bonus_and_malus(&self, params: &Parameters) -> (i32, i32) {
        let depth = self.depth.min(8);
        (params.history_bonus * depth, params.history_malus * depth)
    }
}
