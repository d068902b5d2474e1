use std::fmt;

/// The step of a turn that lost the most. It displays as `push`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blame {
    /// No move made up for the piece that was chosen.
    Choice,
    /// No push made up for the move.
    Move,
    /// The same move was much better with another push.
    Push,
}

impl Blame {
    /// `choice`, `move` or `push`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Blame::Choice => "choice",
            Blame::Move => "move",
            Blame::Push => "push",
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
