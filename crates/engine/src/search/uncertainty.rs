//! The uncertainty head: how likely a search is to overturn the static eval.

use avalanche_rules::Position;
use fearless_simd::Simd;

use crate::nnue::{
    Evaluator,
    policy::{DOWNSIDE_ROW, UNDECIDED, UPSIDE_ROW},
};

/// The logit of the usual odds of that, about one to seven, in 256ths.
const USUAL: i32 = -500;
/// Past this the network has seen too few positions to be trusted.
const LIMIT: i32 = 500;

/// Logits relative to the usual one, in 256ths.
#[derive(Clone, Copy, Default)]
pub struct Uncertainty {
    /// That the search ends far below the static eval.
    pub downside: i32,
    /// That, where no capture is best, it ends far above.
    pub upside: i32,
}

impl Uncertainty {
    /// The network has not been trained for this in check, or in a decided game.
    #[inline(always)]
    pub fn of<S: Simd>(
        simd: S,
        evaluator: &Evaluator,
        position: &Position,
        ply: usize,
        static_eval: Option<i32>,
    ) -> Uncertainty {
        if static_eval.is_none_or(|eval| eval.abs() >= UNDECIDED) {
            return Uncertainty::default();
        }
        let policy = evaluator.policy(simd, position, ply);
        Uncertainty {
            downside: (policy.row_logit(DOWNSIDE_ROW) - USUAL).max(-LIMIT),
            upside: (policy.row_logit(UPSIDE_ROW) - USUAL).clamp(-LIMIT, LIMIT),
        }
    }
}
