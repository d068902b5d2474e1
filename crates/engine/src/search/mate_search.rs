//! Mate search: between depths the prover looks for the quickest wins, which pruning can hide for long.

use std::cell::Cell;

use avalanche_rules::Turn;

use super::{Worker, root_line::RootLine, value};
use crate::{
    Distinct,
    solve::prover::{self, MAX_MOVES, ProofTable, Prover},
};

/// From this value a forced win is likely enough to spend about a tenth of the time on.
const PROMISING: i32 = 1_000;

/// A win in four moves. That there is none quicker can be proved in a moment.
const NEAR_WIN: i32 = value::win_at(7);

/// What the prover has found so far in one search.
pub(super) struct Proofs<'a> {
    pub table: &'a mut ProofTable,
    /// There is no win within so many moves.
    pub ruled_out: u32,
    /// The search may never see these itself, so they outlive its lines.
    pub wins: Vec<RootLine>,
}

/// The line that a win by `first` would replace, unless that line is as good already.
fn weaker_line(lines: &[RootLine], distinct: Distinct, first: Turn, value: i32) -> Option<usize> {
    let twin = lines.iter().position(|line| !distinct.separates(line.turns[0], first));
    twin.or(lines.len().checked_sub(1)).filter(|&index| lines[index].value < value)
}

fn admit(lines: &mut Vec<RootLine>, distinct: Distinct, win: &RootLine) {
    if let Some(index) = weaker_line(lines, distinct, win.turns[0], win.value) {
        lines.remove(index);
        lines.insert(lines.partition_point(|line| line.value >= win.value), win.clone());
    }
}

impl Worker<'_> {
    /// The prover cannot begin where a choice wins at once.
    fn uses_prover(&self, lines: &[RootLine]) -> bool {
        self.shared.handicap.is_none() && lines[0].value != value::win_at(0)
    }

    /// Whether the prover will soon have the last word on these lines.
    pub(super) fn awaits_prover(&self, lines: &[RootLine]) -> bool {
        self.uses_prover(lines) && lines.iter().all(|line| line.value >= NEAR_WIN)
    }

    /// How many positions the prover may look at. One costs about a twentieth of a searched one.
    fn proof_budget(&self, lines: &[RootLine], nodes: u64) -> Option<u64> {
        match nodes {
            _ if self.stopped || !self.uses_prover(lines) => None,
            // Once it has a near win the search deepens for next to nothing, so the nodes are no measure.
            _ if self.awaits_prover(lines) => Some(nodes.saturating_mul(6).max(1 << self.root_depth.min(22))),
            2_000.. if lines[0].value >= PROMISING || self.shared.limits.win_in.is_some() => {
                Some(nodes.saturating_mul(2))
            }
            50_000.. => Some(nodes / 32),
            _ => None,
        }
    }

    /// Puts quicker wins in place of the lines, and says whether all are now proved to be the quickest.
    pub(super) fn mate_search(&mut self, proofs: &mut Proofs, lines: &mut Vec<RootLine>, nodes: u64) -> bool {
        let distinct = self.shared.limits.distinct;
        proofs.wins.iter().for_each(|win| admit(lines, distinct, win));
        let all_reach = |lines: &[RootLine], value| lines.iter().all(|line| line.value >= value);
        let Some(budget) = self.proof_budget(lines, nodes) else { return all_reach(lines, value::win_at(1)) };
        let (shared, position, time) = (self.shared, self.shared.game.position(), &mut self.time);
        let allowed = Cell::new(budget);
        let mut should_stop = |spent| {
            spent > allowed.get() || shared.control.is_stopped() || time.is_past_hard_limit(shared.control)
        };
        let mut prover = Prover::new(proofs.table, shared.game, &mut should_stop);
        let mut firsts = prover::successors(position);
        firsts.retain(|(turn, _)| shared.root_turns.as_ref().is_none_or(|turns| turns.contains(turn)));
        for moves in proofs.ruled_out + 1..=MAX_MOVES {
            let value = value::win_at(2 * moves as usize - 1);
            for (turn, next) in &firsts {
                if all_reach(lines, value) {
                    return true;
                }
                if weaker_line(lines, distinct, *turn, value).is_none() {
                    continue;
                }
                let Ok(wins) = prover.wins_by(*turn, next, moves) else { return false };
                if wins {
                    // The line is kept for good, so the budget must not cut it short.
                    allowed.set(u64::MAX);
                    let win = RootLine {
                        depth: self.root_depth,
                        value,
                        turns: prover.main_line(position, *turn, moves),
                    };
                    allowed.set(budget);
                    admit(lines, distinct, &win);
                    proofs.wins.push(win);
                }
            }
            if lines[0].value < value {
                proofs.ruled_out = moves;
            }
        }
        false
    }
}
