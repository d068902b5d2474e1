use std::{cmp::Ordering, fmt};

use avalanche_rules::{Position, Role};

/// What a position is worth to the side to move. A distance counts the winner's moves. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Loss(u16),
    Draw,
    Win(u16),
}

impl Value {
    /// The value of the turn that leads here, to whoever played it.
    #[inline]
    pub fn backed_up(self) -> Value {
        match self {
            Value::Loss(moves) => Value::Win(moves + 1),
            Value::Draw => Value::Draw,
            Value::Win(moves) => Value::Loss(moves),
        }
    }

    /// The value of the position that a turn of this value leads to.
    pub fn carried_on(self) -> Value {
        match self {
            Value::Loss(moves) => Value::Win(moves),
            Value::Draw => Value::Draw,
            Value::Win(moves) => Value::Loss(moves.saturating_sub(1)),
        }
    }

    /// `win`, `loss` or `draw`.
    pub fn result(self) -> &'static str {
        match self {
            Value::Loss(_) => "loss",
            Value::Draw => "draw",
            Value::Win(_) => "win",
        }
    }

    pub fn distance(self) -> Option<u16> {
        match self {
            Value::Loss(moves) | Value::Win(moves) => Some(moves),
            Value::Draw => None,
        }
    }

    /// The turns of both sides up to the winner's last move.
    pub fn plies(self) -> Option<u16> {
        (self != Value::Draw).then(|| self.code().saturating_sub(1))
    }

    /// Whether the win comes before the fifty-move rule even if the position's clock is never reset.
    pub fn beats_the_clock(self, position: &Position) -> bool {
        // A mate stands on the hundredth turn. A losing push would come one turn too late.
        let last = if position.board().by_role(Role::Pawn).any() { 99 } else { 100 };
        self.plies().is_some_and(|plies| position.halfmove_clock() + u32::from(plies) <= last)
    }

    /// As a table holds it: 0 for a draw, and else one more than the plies. No table holds a win in 0.
    #[inline]
    pub(crate) fn code(self) -> u16 {
        match self {
            Value::Loss(moves) => 2 * moves + 1,
            Value::Draw => 0,
            Value::Win(moves) => 2 * moves,
        }
    }

    #[inline]
    pub(crate) fn from_code(code: u16) -> Value {
        match code {
            0 => Value::Draw,
            _ if code.is_multiple_of(2) => Value::Win(code / 2),
            _ => Value::Loss(code / 2),
        }
    }

    #[inline]
    fn rank(self) -> i32 {
        match self {
            Value::Loss(moves) => i32::MIN + i32::from(moves),
            Value::Draw => 0,
            Value::Win(moves) => i32::MAX - i32::from(moves),
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance() {
            Some(moves) => f.pad(&format!("{} in {moves}", self.result())),
            None => f.pad(self.result()),
        }
    }
}
