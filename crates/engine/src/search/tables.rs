//! The endgame tables in the search.

use avalanche_endings::{USUAL_MEN, Value};
use avalanche_rules::Position;

use super::{Worker, value};
use crate::{Line, Report, Score};

/// A win of the tables that may be too long for the fifty-move rule. Most hold, since the clock is reset on the way.
const LONG_WIN: i32 = 1_500;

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
        let verdict = endings.judge(game, limits, &mut || {
            self.count_node(1);
            !self.stopped
        });
        self.td.endings = Some(endings);
        let verdict = verdict?;
        self.count_node(1);
        self.table_hits = self.report_nodes();
        self.report_nodes();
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
            0 => LONG_WIN - i32::from(plies),
            _ => return None,
        };
        Some(if found > Value::Draw { win } else { -win })
    }

    /// A forced line stops where the tables begin, and they know the rest.
    pub(super) fn finish_by_tables(&mut self, lines: &mut [Line]) {
        if let Some(endings) = self.td.endings.as_mut().filter(|_| self.table_men > 0) {
            for line in lines.iter_mut().filter(|line| !matches!(line.score, Score::Centipawns(_))) {
                endings.extend(self.shared.game, &mut line.turns);
            }
        }
    }
}
