use std::time::Duration;

use avalanche_rules::Turn;

use crate::Score;

/// What a search has found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last depth completed, in turns.
    pub depth: u32,
    /// The length of the longest line looked at: UCI's `seldepth`.
    pub selective_depth: u32,
    /// The positions between turns that all threads have searched.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the transposition table this search has filled, in thousandths.
    pub hash_full: u32,
    /// The positions that were looked up in endgame tables: UCI's `tbhits`.
    pub table_hits: u64,
    /// Whether endgame tables gave every line its result, so that a score of 0 is a sure draw.
    pub is_exact: bool,
    /// The best lines, best first. There is none only where the game is over, or no turn asked for is legal.
    pub lines: Vec<Line>,
}

impl Report {
    /// The turn to play.
    pub fn best(&self) -> Option<Turn> {
        self.lines.first()?.turns.first().copied()
    }

    /// The best line's value for the side to move.
    pub fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }
}

/// A principal variation (PV): the play that the engine expects after one first turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its value for the side to move. Where a search was cut short, the true value may be higher.
    pub score: Score,
    /// One or more legal turns.
    pub turns: Vec<Turn>,
}
