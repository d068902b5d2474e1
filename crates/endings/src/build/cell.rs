//! What is known of a position while its slice is being solved.

use crate::Value;

const CODE_BITS: u32 = 9;

/// A value's code, and above it a count of the turns not yet known to lose. A cell with a win's code holds the
/// shortest win so far. Any other holds the longest loss so far, which becomes its value when the count runs out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    pub const MAX_CODE: u16 = (1 << CODE_BITS) - 1;
    /// No position. It reads as a win that nothing shortens, and that no pass looks for.
    pub const VOID: Cell = Cell(2 << CODE_BITS | 2);

    /// A position with so many turns that stay in the slice, and this best value among those that leave it.
    #[inline]
    pub fn new(staying: u16, leaving: Value) -> Cell {
        match leaving {
            Value::Win(_) => Cell::decided(leaving.code()),
            Value::Draw => Cell((staying + 1) << CODE_BITS),
            Value::Loss(_) => Cell(staying << CODE_BITS | leaving.code()),
        }
    }

    /// The cell of a win or a loss with this code.
    #[inline]
    pub fn decided(code: u16) -> Cell {
        Cell(u16::from(code.is_multiple_of(2)) << CODE_BITS | code)
    }

    /// The code of the value, which is a draw's until the cell is decided.
    #[inline]
    pub fn code(self) -> u16 {
        let code = self.0 & Cell::MAX_CODE;
        if self == Cell::decided(code) { code } else { 0 }
    }

    /// The cell once a turn is known to lead to a position with this code, if that changes it.
    #[inline]
    pub fn with_successor(self, code: u16) -> Option<Cell> {
        let own = self.0 & Cell::MAX_CODE;
        let is_won = own > 0 && own.is_multiple_of(2);
        if !code.is_multiple_of(2) {
            (!is_won || own > code + 1).then(|| Cell::decided(code + 1))
        } else {
            (!is_won).then(|| Cell(self.0 - (1 << CODE_BITS) - own + own.max(code + 1)))
        }
    }
}
