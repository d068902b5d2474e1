use std::time::Duration;

use avalanche_rules::Turn;

use crate::{Elo, Level};

/// The greatest depth, in turns, to which a search deepens.
pub const MAX_DEPTH: u32 = 60;
/// The longest line, in turns.
pub(crate) const MAX_PLY: usize = 96;
/// The most lines that a search follows.
pub const MAX_LINES: usize = 256;

/// What to search, and for how long. The first limit reached ends the search; the default has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The time for this turn: UCI's `movetime`.
    pub time: Option<Duration>,
    /// The clock of the side to move, from which the engine budgets its own time.
    pub clock: Option<Clock>,
    /// The move overhead: what each turn costs on the clock besides the search.
    pub overhead: Duration,
    /// The depth, in turns.
    pub depth: Option<u32>,
    /// The number of positions between turns. The first depth may overrun a very small number, and
    /// those of a proof of a quick win are not counted.
    pub nodes: Option<u64>,
    /// Stop at a win in this many moves or fewer. Without a `depth`, also give up where such a win would have
    /// shown. Only a [`Solver`](crate::solve::Solver) proves that there is none.
    pub win_in: Option<u32>,
    /// UCI's `searchmoves`: search only the legal turns among these. If it is empty, search every turn.
    pub turns: Vec<Turn>,
    /// MultiPV: how many of the best lines to find.
    pub lines: usize,
    /// How those lines must differ.
    pub distinct: Distinct,
    /// How well to play.
    pub level: Level,
    /// How well to play, on a finer scale. If it is set, `level` is not looked at.
    pub elo: Option<Elo>,
    /// Decides what a limited strength overlooks. Change it for each turn, or the engine has the
    /// same blind spots in every game.
    pub seed: u64,
    /// The soft node limit, past which no new depth is begun.
    pub(crate) soft_nodes: Option<u64>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: None,
            clock: None,
            overhead: Duration::ZERO,
            depth: None,
            nodes: None,
            win_in: None,
            turns: Vec::new(),
            lines: 1,
            distinct: Distinct::Turns,
            level: Level::FULL,
            elo: None,
            seed: 0,
            soft_nodes: None,
        }
    }
}

impl Limits {
    /// The strength to play at, unless it is the full one.
    pub(crate) fn limited_strength(&self) -> Option<Elo> {
        self.elo.or(self.level.elo())
    }
}

/// How the first turns of several lines differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distinct {
    /// In any step, so one move may lead several lines.
    #[default]
    Turns,
    /// In their move.
    Moves,
}

impl Distinct {
    /// Whether two turns may each begin a line.
    pub(crate) fn separates(self, a: Turn, b: Turn) -> bool {
        a != b && (self == Distinct::Turns || a.mv() != b.mv())
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    pub(crate) turns_to_go: Option<u32>,
}

impl Clock {
    /// A clock that gains `increment` after each turn.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, turns_to_go: None }
    }

    /// The same clock, refilled after the player has made this many more turns: UCI's `movestogo`.
    #[must_use]
    pub fn with_turns_to_go(self, turns: u32) -> Clock {
        Clock { turns_to_go: Some(turns).filter(|&turns| turns > 0), ..self }
    }
}
