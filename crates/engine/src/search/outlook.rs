//! What a search is likely to make of a static value.

use avalanche_rules::Position;
use fearless_simd::Simd;

use crate::network::{
    Evaluator,
    cues::{HOPE_ROW, RISK_ROW, UNDECIDED},
};

/// The logarithm of the usual odds of a surprise, about one to seven, in 256ths.
const USUAL: i32 = -500;
/// Past this the network has seen too few positions to be trusted.
const LIMIT: i32 = 500;

/// How much likelier than usual a surprise is, in the policy's units.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// That the search ends far below the static value.
    pub risk: i32,
    /// That, where no capture is best, it ends far above.
    pub hope: i32,
}

impl Outlook {
    /// The network has learnt nothing of surprises in check, or in a decided game.
    #[inline(always)]
    pub fn of<S: Simd>(
        simd: S,
        evaluator: &Evaluator,
        position: &Position,
        ply: usize,
        estimate: Option<i32>,
    ) -> Outlook {
        if estimate.is_none_or(|estimate| estimate.abs() >= UNDECIDED) {
            return Outlook::default();
        }
        let policy = evaluator.policy(simd, position, ply);
        Outlook {
            risk: (policy.row(RISK_ROW) - USUAL).max(-LIMIT),
            hope: (policy.row(HOPE_ROW) - USUAL).clamp(-LIMIT, LIMIT),
        }
    }
}
