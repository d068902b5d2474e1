//! Which cell of a table holds which position.
//!
//! A table is a row of slices, one for each placement of its pawns up to the mirror. A slice has a cell for each
//! side to move, pair of kings, and square of each other piece. Without pawns the board has eight symmetries,
//! which leave 462 pairs of kings.

use std::{cmp::Reverse, ops::Range, sync::LazyLock};

use avalanche_rules::{
    Bitboard, Color, Piece, Position, Square, Variant,
    raw::{self, attacks},
};

use crate::{MAX_MEN, Material};

/// The cells that are compressed together.
pub const BLOCK_CELLS: usize = 1 << 14;

/// The square of each man, in the order of [`Material::pieces`].
pub type Squares = [u8; MAX_MEN];

const MIRROR: u8 = 7;
const UPSIDE_DOWN: u8 = 56;
const PAWN_SQUARES: usize = 48;

#[inline]
fn flipped(squares: Squares, flip: u8) -> Squares {
    squares.map(|square| square ^ flip)
}

/// Reflected in the long diagonal.
#[inline]
pub fn transposed(squares: Squares) -> Squares {
    squares.map(|square| square >> 3 | (square & 7) << 3)
}

/// Flipped so that White's king stands in the quarter of a1.
#[inline]
pub fn cornered(squares: Squares) -> Squares {
    flipped(squares, (squares[0] >> 2 & 1) * MIRROR + (squares[0] >> 5) * UPSIDE_DOWN)
}

/// Whether both kings are on the long diagonal. Such a position and its reflection both have a cell.
#[inline]
pub fn kings_on_diagonal(squares: Squares) -> bool {
    squares[0].is_multiple_of(9) && squares[1].is_multiple_of(9)
}

struct KingPairs {
    pairs: Vec<[u8; 2]>,
    numbers: Vec<Option<u16>>,
}

impl KingPairs {
    fn new(keep: fn(Square, Square) -> bool) -> KingPairs {
        let mut kings = KingPairs { pairs: Vec::new(), numbers: Vec::new() };
        for white in Bitboard::FULL {
            for black in Bitboard::FULL {
                let kept = white != black && !attacks::king(white).contains(black) && keep(white, black);
                kings.numbers.push(kept.then_some(kings.pairs.len() as u16));
                kings.pairs.extend(kept.then_some([white.index() as u8, black.index() as u8]));
            }
        }
        kings
    }
}

static WITH_PAWNS: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::new(|_, _| true));
static WITHOUT_PAWNS: LazyLock<KingPairs> = LazyLock::new(|| {
    KingPairs::new(|white, black| {
        white.file() < 4 && (white.rank(), black.rank()) <= (white.file(), black.file())
    })
});

#[derive(Clone, Copy)]
pub struct Slice {
    /// Only the pawns' squares are set.
    pawns: Squares,
    /// Whether this is the slice before it again, without en passant. There is one wherever that rule can matter.
    pub is_twin: bool,
    is_own_mirror: bool,
    /// The sum of the pawns' ranks, which no turn lowers.
    advance: u8,
}

pub struct Layout {
    pub material: Material,
    pub men: Vec<Piece>,
    /// How many of the men are no pawns.
    pub pieces: usize,
    kings: &'static KingPairs,
    /// The furthest advanced first, so that a turn stays in its slice or leads to an earlier one.
    pub slices: Vec<Slice>,
    /// For each placement of the pawns, its slice and the flip that leads there.
    placements: Vec<(u32, u8)>,
}

impl Layout {
    pub fn new(material: Material) -> Layout {
        let (men, pawns) = (material.pieces(), material.pawns());
        let mut layout = Layout {
            material,
            pieces: men.len() - pawns,
            men,
            kings: if pawns > 0 { &WITH_PAWNS } else { &WITHOUT_PAWNS },
            slices: Vec::new(),
            placements: vec![(0, 0); PAWN_SQUARES.pow(pawns as u32)],
        };
        let placements = (0..layout.placements.len()).map(|number| layout.placement(number));
        layout.slices = placements.flat_map(|pawns| layout.slices_of(pawns)).collect();
        layout.slices.sort_by_key(|slice| Reverse(slice.advance));
        for (number, slice) in layout.slices.iter().enumerate().filter(|(_, slice)| !slice.is_twin) {
            for flip in [MIRROR, 0] {
                let placement = layout.placement_number(layout.sorted(flipped(slice.pawns, flip)));
                layout.placements[placement] = (number as u32, flip);
            }
        }
        layout
    }

    fn pawn_places(&self) -> Range<usize> {
        self.pieces..self.men.len()
    }

    fn placement(&self, mut number: usize) -> Squares {
        let mut squares = Squares::default();
        for place in self.pawn_places().rev() {
            squares[place] = (8 + number % PAWN_SQUARES) as u8;
            number /= PAWN_SQUARES;
        }
        squares
    }

    #[inline]
    fn placement_number(&self, squares: Squares) -> usize {
        self.pawn_places().fold(0, |number, place| number * PAWN_SQUARES + usize::from(squares[place]) - 8)
    }

    /// None where another placement stands for this one.
    fn slices_of(&self, pawns: Squares) -> Vec<Slice> {
        let places = self.pawn_places();
        let number = self.placement_number(pawns);
        let mirrored = self.placement_number(self.sorted(flipped(pawns, MIRROR)));
        let apart = places.clone().all(|place| !pawns[self.pieces..place].contains(&pawns[place]));
        if !apart || self.sorted(pawns) != pawns || mirrored < number {
            return Vec::new();
        }
        let rank = |place: usize| raw::square(pawns[place]).relative_rank(self.men[place].color);
        let advance = places.clone().map(rank).sum();
        let slice = Slice { pawns, is_twin: false, is_own_mirror: mirrored == number, advance };
        let has_pawn = |color: &Color| places.clone().any(|place| self.men[place].color == *color);
        if Color::ALL.iter().all(has_pawn) && places.clone().any(|place| rank(place) == 1) {
            vec![slice, Slice { is_twin: true, ..slice }]
        } else {
            vec![slice]
        }
    }

    /// With men of one kind in the order of their squares.
    #[inline]
    fn sorted(&self, mut squares: Squares) -> Squares {
        for place in [3, 4, 3] {
            if place < self.men.len() && self.men[place - 1] == self.men[place] {
                let (one, other) = (squares[place - 1], squares[place]);
                (squares[place - 1], squares[place]) = (one.min(other), one.max(other));
            }
        }
        squares
    }

    pub fn has_pawns(&self) -> bool {
        self.pieces < self.men.len()
    }

    /// The cells of each slice.
    #[inline]
    pub fn slice_cells(&self) -> usize {
        (2 * self.kings.pairs.len()) << (6 * (self.pieces - 2))
    }

    #[inline]
    pub fn slice_blocks(&self) -> usize {
        self.slice_cells().div_ceil(BLOCK_CELLS)
    }

    pub fn blocks(&self) -> usize {
        self.slices.len() * self.slice_blocks()
    }

    /// A block's cells in its slice. It may be counted from the table's first block or from the slice's.
    pub fn block_cells(&self, block: usize) -> Range<usize> {
        let start = block % self.slice_blocks() * BLOCK_CELLS;
        start..self.slice_cells().min(start + BLOCK_CELLS)
    }

    /// The slices in groups, in none of which one leads to another.
    pub fn waves(&self) -> impl Iterator<Item = Range<usize>> {
        self.slices.chunk_by(|one, other| one.advance == other.advance).scan(0, |end, wave| {
            *end += wave.len();
            Some(*end - wave.len()..*end)
        })
    }

    /// The cell of these very squares, if their kings are a pair that the table has.
    #[inline]
    pub fn cell(&self, squares: Squares, side_to_move: Color) -> Option<usize> {
        let pair = self.kings.numbers[usize::from(squares[0]) << 6 | usize::from(squares[1])]?;
        let kings = side_to_move.index() * self.kings.pairs.len() + usize::from(pair);
        Some(squares[2..self.pieces].iter().fold(kings, |cell, &square| cell << 6 | usize::from(square)))
    }

    /// How many cells apart two neighbouring squares of a piece are. The kings have no stride.
    #[inline]
    pub fn stride(&self, place: usize) -> usize {
        1 << (6 * (self.pieces - 1 - place))
    }

    #[inline]
    pub fn squares(&self, slice: &Slice, mut cell: usize) -> (Squares, Color) {
        let mut squares = slice.pawns;
        for place in (2..self.pieces).rev() {
            squares[place] = cell as u8 & 63;
            cell >>= 6;
        }
        let black_moves = cell >= self.kings.pairs.len();
        [squares[0], squares[1]] = self.kings.pairs[cell - usize::from(black_moves) * self.kings.pairs.len()];
        (squares, if black_moves { Color::Black } else { Color::White })
    }

    /// None where two men share a square, or a king could be captured.
    #[inline]
    pub fn position(&self, slice: &Slice, cell: usize) -> Option<Position> {
        let (squares, side_to_move) = self.squares(slice, cell);
        let men = squares.into_iter().map(raw::square).zip(self.men.iter().copied());
        let position = raw::position_of(Variant::STANDARD.with_en_passant(!slice.is_twin), men, side_to_move);
        position.ok().filter(|p| p.board().occupied().len() == self.men.len() && !p.is_self_check())
    }

    /// How many positions of the whole board a cell stands for: none, where men of one kind are out of order.
    pub fn weight(&self, slice: &Slice, cell: usize) -> u64 {
        let (squares, _) = self.squares(slice, cell);
        match self.has_pawns() {
            _ if self.sorted(squares) != squares => 0,
            true => 2 - u64::from(slice.is_own_mirror),
            false => 8 - 4 * u64::from(kings_on_diagonal(squares)),
        }
    }

    /// Whether any probe leads to a cell.
    pub fn is_probed(&self, slice: &Slice, cell: usize) -> bool {
        self.weight(slice, cell) > 0 && !(self.material.is_symmetric() && 2 * cell >= self.slice_cells())
    }

    /// The block of a position in which `white` has the men of the table's White, and its place in that block.
    #[inline]
    pub fn locate(&self, position: &Position, white: Color) -> (usize, usize) {
        let (board, mut squares) = (position.board(), Squares::default());
        let mut rest = board.occupied();
        for (square, man) in squares.iter_mut().zip(&self.men) {
            let found = (board.pieces(man.color.pick(white, !white), man.role) & rest).0.trailing_zeros();
            rest ^= raw::square(found as u8);
            *square = found as u8 ^ white.pick(0, UPSIDE_DOWN);
        }
        let side_to_move = if position.side_to_move() == white { Color::White } else { Color::Black };
        let (slice, cell) = if self.has_pawns() {
            let (slice, flip) = self.placements[self.placement_number(self.sorted(squares))];
            let twin = !position.variant().has_en_passant()
                && self.slices.get(slice as usize + 1).is_some_and(|next| next.is_twin);
            (slice as usize + usize::from(twin), self.cell(self.sorted(flipped(squares, flip)), side_to_move))
        } else {
            let (squares, cell) =
                (cornered(squares), |squares| self.cell(self.sorted(squares), side_to_move));
            (0, cell(squares).or_else(|| cell(transposed(squares))))
        };
        let cell = cell.expect("a position's kings stand apart");
        (slice * self.slice_blocks() + cell / BLOCK_CELLS, cell % BLOCK_CELLS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position as a symmetry of its rules shows it: mirrored, with the colours swapped, or without pawns, turned.
    fn image(position: &Position, rng: &mut fastrand::Rng, has_pawns: bool) -> Position {
        let (swaps, turns) = (rng.bool(), !has_pawns && rng.bool());
        let flip = rng.u8(..2) * MIRROR + u8::from(if has_pawns { swaps } else { rng.bool() }) * UPSIDE_DOWN;
        let side = |color: Color| if swaps { !color } else { color };
        let men = position.board().iter().map(|(square, piece)| {
            let squares = flipped([square.index() as u8; MAX_MEN], flip);
            let square = raw::square(if turns { transposed(squares)[0] } else { squares[0] });
            (square, Piece { color: side(piece.color), ..piece })
        });
        raw::position_of(position.variant(), men, side(position.side_to_move())).unwrap()
    }

    #[test]
    fn every_image_of_a_cells_position_is_found_in_that_cell_or_in_one_of_an_image() {
        let mut rng = fastrand::Rng::with_seed(19);
        for material in Material::up_to(MAX_MEN) {
            let layout = Layout::new(material);
            let found_again = |position: &Position| {
                let (seen, white) = Material::seen_from(position.board(), position.side_to_move()).unwrap();
                assert_eq!(seen, material);
                let (block, place) = layout.locate(position, white);
                let slice = &layout.slices[block / layout.slice_blocks()];
                let cell = layout.block_cells(block).start + place;
                assert!(layout.weight(slice, cell) > 0);
                layout.position(slice, cell).unwrap()
            };
            for _ in 0..40 {
                let slice = &layout.slices[rng.usize(..layout.slices.len())];
                let Some(position) = layout.position(slice, rng.usize(..layout.slice_cells())) else {
                    continue;
                };
                let found = found_again(&image(&position, &mut rng, layout.has_pawns()));
                let is_image = (0..400).any(|_| image(&found, &mut rng, layout.has_pawns()) == position);
                assert!(is_image, "{position:?} is found as {found:?}");
            }
        }
    }

    #[test]
    fn the_weights_count_every_position_once() {
        for name in ["KRvK", "KPvK"] {
            let layout = Layout::new(name.parse().unwrap());
            let cells = layout
                .slices
                .iter()
                .flat_map(|slice| (0..layout.slice_cells()).map(move |cell| (slice, cell)));
            let weights: u64 = cells.map(|(slice, cell)| layout.weight(slice, cell)).sum();
            assert_eq!(weights, 2 * 3612 * if layout.has_pawns() { 48 } else { 64 });
        }
        let layout = Layout::new("KPvKP".parse().unwrap());
        assert_eq!(layout.slices.iter().filter(|slice| !slice.is_twin).count(), 48 * 47 / 2);
        assert_eq!(layout.waves().map(|wave| wave.len()).sum::<usize>(), layout.slices.len());
    }
}
