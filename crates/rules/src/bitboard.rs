use std::{fmt, ops};

use crate::{Color, Square};

/// A set of squares. Bit 0 is a1, bit 1 is b1 and bit 63 is h8.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(!0);
    /// The first and the eighth rank.
    pub const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);
    /// The squares of a1's colour.
    pub const DARK: Bitboard = Bitboard(0xaa55_aa55_aa55_aa55);

    /// This square alone.
    #[inline(always)]
    pub const fn of(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }

    /// The squares of a rank, numbered from 0 to 7; none for a larger number.
    #[inline(always)]
    pub const fn rank(rank: u8) -> Bitboard {
        Bitboard(if rank < 8 { 0xff << (8 * rank) } else { 0 })
    }

    /// The squares of a file, numbered from 0 to 7; none for a larger number.
    #[inline(always)]
    pub const fn file(file: u8) -> Bitboard {
        Bitboard(if file < 8 { 0x0101_0101_0101_0101 << file } else { 0 })
    }

    /// How many squares the set holds.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set holds two squares or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether the set holds this square.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::wrapping(self.0.trailing_zeros() as u8)) } else { None }
    }

    /// Each square moved one rank in the direction that `color`'s pawns go.
    #[inline(always)]
    pub fn ahead(self, color: Color) -> Bitboard {
        Bitboard(color.pick(self.0 << 8, self.0 >> 8))
    }

    #[inline(always)]
    pub(crate) const fn east(self) -> Bitboard {
        Bitboard(self.0 << 1 & !Bitboard::file(0).0)
    }

    #[inline(always)]
    pub(crate) const fn west(self) -> Bitboard {
        Bitboard(self.0 >> 1 & !Bitboard::file(7).0)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        Bitboard::of(square)
    }
}

macro_rules! set_operator {
    ($Operator:ident $method:ident $Assign:ident $assign:ident) => {
        impl<T: Into<Bitboard>> ops::$Operator<T> for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: T) -> Bitboard {
                Bitboard(ops::$Operator::$method(self.0, other.into().0))
            }
        }

        impl<T: Into<Bitboard>> ops::$Assign<T> for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                ops::$Assign::$assign(&mut self.0, other.into().0);
            }
        }
    };
}

set_operator!(BitAnd bitand BitAndAssign bitand_assign);
set_operator!(BitOr bitor BitOrAssign bitor_assign);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign);

impl ops::Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
