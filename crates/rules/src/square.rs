use std::str::FromStr;

use crate::{Color, excerpt::Excerpt};

/// A square of the board. Files and ranks are numbered from 0. It displays and parses as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        #[allow(missing_docs, reason = "each name says it")]
        impl Square {
            $(pub const $name: Square = Square(Index::$name as u8);)*
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on this file and rank, if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    /// The square with this [`index`](Square::index), if it is below 64.
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square(index as u8)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::wrapping(rank * 8 + file)
    }

    #[inline(always)]
    pub(crate) const fn wrapping(index: u8) -> Square {
        Square(index & 63)
    }

    /// From 0 for a1 and 1 for b1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check wherever a table has 64 entries.
        (self.0 & 63) as usize
    }

    /// From 0 for the a-file to 7 for the h-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for White's first rank to 7 for Black's.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The rank counted from `color`'s own side of the board.
    #[inline(always)]
    pub fn relative_rank(self, color: Color) -> u8 {
        self.rank() ^ color.pick(0, 7)
    }

    /// The next square in the direction that `color`'s pawns go, if the board has one.
    pub fn ahead(self, color: Color) -> Option<Square> {
        (self.relative_rank(color) < 7).then(|| self.forward(color))
    }

    #[inline(always)]
    pub(crate) fn forward(self, color: Color) -> Square {
        self.offset(color.pick(8, -8))
    }

    #[inline(always)]
    pub(crate) const fn offset(self, delta: i8) -> Square {
        Square::wrapping(self.0.wrapping_add_signed(delta))
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a square")]
pub struct ParseSquareError(Excerpt);

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        match *text.as_bytes() {
            [file, rank] => Square::from_ascii(file, rank),
            _ => None,
        }
        .ok_or_else(|| ParseSquareError(Excerpt::new(text)))
    }
}
