//! The static eval: the network's output, faded as the fifty-move rule nears, and corrected by history.

use avalanche_rules::Position;
use fearless_simd::Simd;

use super::{
    Worker,
    transposition::RawEval,
    value::{DECISIVE, DRAW},
};
use crate::nnue::{
    bare_king, blockade,
    policy::{DOWNSIDE_ROW, UNDECIDED, UPSIDE_ROW},
};

/// The logit of the usual odds that a search overturns the static eval, about one to seven, in 256ths.
const USUAL: i32 = -500;
/// Past this the network has seen too few positions to be trusted. A high downside only makes the search more careful.
const LIMIT: i32 = 500;

/// How a search may differ from the static eval. The logits are relative to the usual one, in 256ths.
#[derive(Clone, Copy, Default)]
pub struct Uncertainty {
    /// That the search ends far below the static eval.
    pub downside: i32,
    /// That, where no capture is best, it ends far above.
    pub upside: i32,
    /// What captures are expected to add, as a value.
    pub tactics: i32,
}

impl Worker<'_> {
    /// For a position that is not in check, and that the evaluator has been updated to.
    #[inline(always)]
    pub(super) fn static_eval<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        key: u64,
        ply: usize,
    ) -> (i32, Uncertainty) {
        if blockade::is_dead(position) {
            return (DRAW, Uncertainty::default());
        }
        let raw = match self.shared.tt.probe_eval(key) {
            Some(raw) => raw,
            None => {
                let raw = self.raw_eval(simd, position, ply);
                self.shared.tt.store_eval(key, raw);
                raw
            }
        };
        // The way to mate a bare king must not fade.
        let faded = bare_king::value(position)
            .unwrap_or(raw.value * (100 - position.halfmove_clock().min(100) as i32) / 100);
        let correction = self.td.history.correction(position, self.recent_moves(ply));
        let noise = self.shared.handicap.map_or(0, |handicap| handicap.eval_noise(position.key()));
        let eval = (faded + correction * self.params.correction_weight / 2048 + noise)
            .clamp(1 - DECISIVE, DECISIVE - 1);
        // The head has not been trained in decided games.
        let uncertainty = if eval.abs() < UNDECIDED {
            Uncertainty {
                downside: (raw.downside - USUAL).max(-LIMIT),
                upside: (raw.upside - USUAL).clamp(-LIMIT, LIMIT),
                tactics: raw.tactics,
            }
        } else {
            Uncertainty { tactics: raw.tactics, ..Uncertainty::default() }
        };
        (eval, uncertainty)
    }

    #[inline(always)]
    fn raw_eval<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) -> RawEval {
        let evaluator = &mut self.td.evaluator;
        evaluator.complete(simd, position, ply);
        let policy = evaluator.policy(simd, position, ply);
        let [value, tactical] = evaluator.evaluate(simd, position, ply);
        let (downside, upside) = (policy.row_logit(DOWNSIDE_ROW), policy.row_logit(UPSIDE_ROW));
        RawEval { value, tactics: tactical - value, downside, upside }.rounded()
    }
}
