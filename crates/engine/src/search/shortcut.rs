//! Between depths the prover looks for the quickest win, which pruning can hide from the search for long.

use super::{Worker, deepening::RootLine, value};
use crate::{
    Level,
    solve::prover::{self, Prover},
};

/// From this value a forced win is likely enough to spend about a tenth of the time on.
const PROMISING: i32 = 1_000;

/// A win in four moves. That there is none quicker can be proved in a moment.
pub const NEAR_WIN: i32 = value::win_at(7);

impl Worker<'_> {
    pub(super) fn uses_prover(&self) -> bool {
        let limits = self.job.limits;
        limits.lines <= 1 && limits.turns.is_empty() && limits.level == Level::FULL
    }

    /// The quickest win, once it is proved. `ruled_out` is the number of moves within which there is none.
    pub(super) fn quickest_win(
        &mut self,
        memory: &mut prover::Memory,
        best: &RootLine,
        nodes: u64,
        ruled_out: &mut u32,
    ) -> Option<RootLine> {
        let (job, limits) = (self.job, self.job.limits);
        // A prover's position costs about a twentieth of a searched one.
        let budget = match nodes {
            _ if !self.uses_prover() => return None,
            _ if best.value >= value::win_at(1) => return Some(best.clone()),
            // Once it has a near win the search deepens for next to nothing, so the nodes are no measure.
            _ if best.value >= NEAR_WIN => nodes.saturating_mul(6).max(1 << self.depth.min(22)),
            2_000.. if best.value >= PROMISING || limits.mate.is_some() => nodes.saturating_mul(2),
            50_000.. => nodes / 32,
            _ => return None,
        };
        let timer = &mut self.timer;
        let mut should_stop =
            |spent| spent > budget || job.control.is_stopped() || timer.is_past_deadline(job.control);
        let mut prover = Prover::new(memory, job.game, &mut should_stop);
        for moves in *ruled_out + 1..=crate::solve::MAX_MOVES {
            let value = value::win_at(2 * moves as usize - 1);
            if value <= best.value {
                return Some(best.clone());
            } else if let Some(key) = prover.key(job.game.position(), moves).ok()? {
                return Some(RootLine { value, turns: prover.main_line(job.game.position(), key, moves) });
            }
            *ruled_out = moves;
        }
        None
    }
}
