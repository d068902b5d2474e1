//! Bitboards for both sides at once, in vector lanes, with no branch and no table.
//!
//! A [`Pair`] holds White's squares, then Black's with the ranks reversed. So both sides play up the
//! board, and one line of code serves both.

use avalanche_rules::Bitboard;
use fearless_simd::{prelude::*, u32x4, u32x16, u64x2, u64x8};

pub type Pair<S> = u64x2<S>;
/// Four pairs.
pub type Quad<S> = u64x8<S>;

const FILE_A: u64 = Bitboard::file(0).0;
const FILE_H: u64 = Bitboard::file(7).0;

#[inline(always)]
pub fn pair<S: Simd>(simd: S, white: Bitboard, black: Bitboard) -> Pair<S> {
    Pair::load_array(simd, [white.0, black.0.swap_bytes()])
}

/// Gives each side what the other has, as it looks from there.
#[inline(always)]
pub fn opposite<S: Simd>(squares: Pair<S>) -> Pair<S> {
    squares.swap_bytes().reverse()
}

#[inline(always)]
pub fn join<S: Simd>([a, b, c, d]: [Pair<S>; 4]) -> Quad<S> {
    a.combine(b).combine(c.combine(d))
}

#[inline(always)]
pub fn part<S: Simd>(quad: Quad<S>) -> [Pair<S>; 4] {
    let (low, high) = quad.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}

/// What a bitboard can do, in every lane.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u64> {
    type Halves: SimdInt<S, Element = u32, ByteVector = Self::ByteVector>;

    /// A shift by so many squares, which is to the east for 1 and up for 8. It may wrap around the edge.
    #[inline(always)]
    fn shifted(self, offset: i32) -> Self {
        if offset > 0 { self << offset.unsigned_abs() } else { self >> offset.unsigned_abs() }
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.shifted(8)
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.shifted(-8)
    }

    #[inline(always)]
    fn east(self) -> Self {
        self.shifted(1) & !FILE_A
    }

    #[inline(always)]
    fn west(self) -> Self {
        self.shifted(-1) & !FILE_H
    }

    #[inline(always)]
    fn beside(self) -> Self {
        self.east() | self.west()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & !(self - 1)
    }

    #[inline(always)]
    fn king_attacks(self) -> Self {
        let row = self | self.beside();
        (row | row.up() | row.down()) ^ self
    }

    #[inline(always)]
    fn knight_attacks(self) -> Self {
        let (east, west) = (self.east(), self.west());
        let (near, far) = (east | west, east.east() | west.west());
        near.shifted(16) | near.shifted(-16) | far.up() | far.down()
    }

    /// The squares in one direction, up to the first that is not `open` (a Kogge-Stone fill).
    #[inline(always)]
    fn ray(self, offset: i32, open: Self) -> Self {
        let on_board = match offset.rem_euclid(8) {
            1 => !FILE_A,
            7 => !FILE_H,
            _ => !0,
        };
        let (mut reached, mut open) = (self, open & on_board);
        for distance in [offset, 2 * offset, 4 * offset] {
            reached |= open & reached.shifted(distance);
            open &= open.shifted(distance);
        }
        reached.shifted(offset) & on_board
    }

    /// The rays both ways along one line.
    #[inline(always)]
    fn line(self, offset: i32, open: Self) -> Self {
        self.ray(offset, open) | self.ray(-offset, open)
    }

    /// How many squares there are, up to `most`.
    #[inline(always)]
    fn count(self, most: u64) -> Self {
        self.count_ones().small_min(self.emptied() | most)
    }

    /// The lesser of numbers below 2^32. Few processors have an instruction for that of wider ones.
    #[inline(always)]
    fn small_min(self, other: Self) -> Self {
        self.bitcast::<Self::Halves>().min(other.bitcast::<Self::Halves>()).bitcast()
    }

    #[inline(always)]
    fn emptied(self) -> Self {
        Self::splat(self.token(), 0)
    }

    /// `flag` where there is any square, and otherwise zero.
    #[inline(always)]
    fn flag(self, flag: u64) -> Self {
        // WebAssembly compares 64-bit lanes only as signed numbers.
        let zero = self.emptied();
        self.bitcast::<Self::Signed>().simd_eq(zero.bitcast::<Self::Signed>()).select(zero, zero | flag)
    }
}

impl<S: Simd> Lanes<S> for Pair<S> {
    type Halves = u32x4<S>;
}

impl<S: Simd> Lanes<S> for Quad<S> {
    type Halves = u32x16<S>;
}
