//! Pruning by the logit that a turn fails high, in 256ths. It stands for late move pruning, history pruning and
//! futility pruning together, and does the same for pushes.

use avalanche_rules::{Bitboard, Move, Position, Square, raw::attacks};

use super::{
    Parameters,
    movepick::{Wanted, check_squares},
    node::Node,
    pruning::{Candidate, LatePush, logarithm, when},
};
use crate::see::{gain, see};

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
    /// For a move that loses no material. The eval says less of a capture or a check.
    #[inline(always)]
    fn base_logit(&self, params: &Parameters, alpha: i32, number: i32, score: i32, is_forcing: bool) -> i32 {
        // Where a capture is promising, a quiet move is the less likely to matter.
        let tactics = when(!is_forcing, self.uncertainty.tactics * params.logit_tactics_weight / 128);
        let lead = self.eval.map_or(0, |eval| (eval - tactics - alpha).clamp(-params.logit_lead_limit, 100));
        let per_lead = if is_forcing { params.logit_per_lead_forcing } else { params.logit_per_lead };
        (lead * per_lead + lead.max(-100) * params.logit_per_near_lead) / 128
            + score * params.logit_per_score / 16_384
            + self.uncertainty.upside * params.logit_per_upside / 256
            - logarithm(number) * params.logit_per_number / 16
            + when(self.tt_move.is_some(), params.logit_with_tt_move)
            - when(self.eval.is_none(), params.logit_in_check)
    }

    #[inline(always)]
    fn least_logit(&self, params: &Parameters) -> i32 {
        -params.least_logit_base
            - params.least_logit_per_depth * self.depth
            - when(self.is_pv, params.least_logit_pv)
    }

    /// The moves that could still escape pruning, from this number on and with no higher a score.
    #[inline(always)]
    pub fn wanted(&self, params: &Parameters, alpha: i32, number: i32, score: i32) -> Wanted {
        let least = self.least_logit(params);
        if self.base_logit(params, alpha, number, score, false) >= least {
            Wanted::All
        } else if self.base_logit(params, alpha, number, score, true) + params.logit_check >= least {
            Wanted::Checks
        } else {
            Wanted::Captures
        }
    }

    /// As if the move lost no material.
    #[inline(always)]
    fn logit_before_see(&self, params: &Parameters, candidate: &Candidate, alpha: i32) -> i32 {
        let may_check = check_squares(self.position, candidate.piece_to.role).contains(candidate.mv.to());
        self.base_logit(params, alpha, candidate.number, candidate.score, may_check || !candidate.is_quiet)
            + when(may_check, params.logit_check)
            - when(!candidate.is_quiet, params.logit_capture)
    }

    #[inline(always)]
    pub fn move_logit(&self, params: &Parameters, candidate: &Candidate, alpha: i32) -> i32 {
        self.logit_before_see(params, candidate, alpha)
            - when(!see(self.position, candidate.mv, 0), params.logit_losing)
    }

    /// The move's logit, unless that or SEE prunes it. The exchange is played out only where it decides.
    #[inline(always)]
    pub fn unpruned_logit(&self, params: &Parameters, candidate: &Candidate, alpha: i32) -> Option<i32> {
        let (logit, least) = (self.logit_before_see(params, candidate, alpha), self.least_logit(params));
        if logit < least {
            None
        } else if see(self.position, candidate.mv, 0) {
            Some(logit)
        } else if logit - params.logit_losing < least || self.loses_too_much(params, candidate) {
            None
        } else {
            Some(logit - params.logit_losing)
        }
    }

    /// Most pushes are alike, so one with a large logit gap is tried only after a move that matters, and
    /// only where the pushes before it came close.
    #[inline(always)]
    pub fn prunes_push(
        &self,
        params: &Parameters,
        move_logit: i32,
        push: LatePush,
        blame: Blame,
        shortfall: i32,
    ) -> bool {
        let for_blame = match blame {
            Blame::Move => params.push_logit_move_at_fault,
            Blame::Push => params.push_logit_push_at_fault,
            Blame::Unclear => 0,
        };
        // A push that failed by much may have been the cause of it.
        let for_shortfall = shortfall.min(350) * params.push_logit_per_shortfall
            + shortfall.min(80) * params.push_logit_per_near_shortfall;
        let logit = (move_logit * params.push_logit_per_move - push.logit_gap * params.push_logit_per_gap)
            / 256
            - push.tried * params.push_logit_per_try
            - for_shortfall / 128
            + for_blame
            + when(self.ply == 0, params.push_logit_root);
        logit < -params.least_push_logit_base - params.least_push_logit_per_depth * self.depth
    }
}

/// A capture that the quiescence search has reached.
pub struct QsearchCapture {
    pub mv: Move,
    pub score: i32,
    /// How many were searched before it.
    pub tried: i32,
    pub recaptures: bool,
    /// How far standing pat falls short of alpha.
    pub deficit: i32,
}

impl QsearchCapture {
    #[inline(always)]
    pub fn is_pruned(&self, params: &Parameters, position: &Position) -> bool {
        let logit = (gain(position, self.mv) * params.qsearch_logit_per_gain
            - self.deficit.min(600) * params.qsearch_logit_per_deficit)
            / 128
            + self.score * params.qsearch_logit_per_score / 16_384
            - self.tried * params.qsearch_logit_per_try
            + when(self.recaptures, params.qsearch_logit_recapture);
        // The exchange is played out only where it decides.
        let shortfall = -params.least_qsearch_logit - logit;
        shortfall > 0
            && (shortfall > params.qsearch_logit_exchange
                || !see(position, self.mv, self.deficit - params.qsearch_exchange_margin))
    }
}
