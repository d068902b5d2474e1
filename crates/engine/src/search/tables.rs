//! The endgame tables in the search.

use std::sync::atomic::Ordering::Relaxed;

use avalanche_endings::{USUAL_MEN, Value};
use avalanche_rules::Position;

use super::{Worker, value};
use crate::{
    Line, Report, Score,
    endings::{Allowance, unproved_win},
};

impl Worker<'_> {
    /// The whole answer, where the tables hold the root.
    pub fn look_up_root(mut self) -> Option<Report> {
        let (game, limits) = (self.shared.game, self.shared.limits);
        if game.position().board().occupied().len() > self.table_men {
            return None;
        }
        let mut endings = self.td.endings.take()?;
        // There is a turn to play from the start, so every limit is heeded.
        self.root_depth = 2;
        let verdict = endings.judge(game, limits, &mut self);
        // With a table missing for some turn, a search would shun that turn for the mates that it can see.
        let is_partial = verdict.is_none() && endings.value(game.position()).is_some();
        self.shared.does_without_tables.store(is_partial, Relaxed);
        self.td.endings = Some(endings);
        let verdict = verdict?;
        self.spend(1);
        let (lines, is_exact) = (verdict.lines, verdict.is_exact);
        let selective_depth = lines.iter().map(|line| line.turns.len() as u32).max()?;
        Some(Report { depth: 1, selective_depth, lines, is_exact, ..Report::default() })
    }

    /// The value of a position below the root, if the tables give one.
    #[inline(never)]
    pub(super) fn look_up(&mut self, position: &Position, depth: i32, ply: usize) -> Option<i32> {
        // The blocks of a large table are seldom at hand, and one costs as much as many quiescence searches.
        if depth <= 0 && position.board().occupied().len() > USUAL_MEN {
            return None;
        }
        let found = self.td.endings.as_mut()?.value(position)?;
        self.table_hits += 1;
        let Some(plies) = found.plies() else { return Some(value::DRAW) };
        let win = match position.halfmove_clock() {
            _ if found.beats_the_clock(position) => value::win_at(ply + usize::from(plies)),
            0 => unproved_win(position, plies),
            _ => return None,
        };
        Some(if found > Value::Draw { win } else { -win })
    }

    /// A forced line stops where the tables begin, and they know the rest.
    pub(super) fn finish_by_tables(&mut self, lines: &mut [Line]) {
        let has_tables = self.table_men > 0;
        let Some(mut endings) = self.td.endings.take_if(|_| has_tables) else { return };
        for line in lines.iter_mut().filter(|line| !matches!(line.score, Score::Centipawns(_))) {
            endings.extend(self.shared.game, &mut line.turns, self);
        }
        self.td.endings = Some(endings);
    }
}

impl Allowance for Worker<'_> {
    fn spend(&mut self, nodes: u64) -> bool {
        if !self.stopped {
            self.shared.nodes.fetch_add(nodes, Relaxed);
            self.table_hits += 1;
            self.poll();
            self.stopped |= self.time.is_past_soft_limit(self.shared.control, 0, 0);
        }
        !self.stopped
    }

    /// The small tables answer in moments, which only a player's clock cannot spare.
    fn has_time_for(&mut self, position: &Position) -> bool {
        let control = self.shared.control;
        position.board().occupied().len() <= USUAL_MEN && !self.time.is_on_a_clock()
            || !(control.is_stopped() || self.time.is_past_hard_limit(control))
    }
}
