//! The piece-square features.
//!
//! Each side's perspective is flipped and mirrored, so that it plays up with its king on the left half. A pawn
//! is one of four kinds, by whether it is blocked and whether an enemy pawn stands further along its file:
//! a free pawn with an open file is one that the opponent will in the end have to promote.

use avalanche_rules::{Bitboard, Board, Color, Role, Square};

pub const PAWN_KINDS: usize = 4;
pub const KINDS: usize = PAWN_KINDS + 5;
pub const INPUTS: usize = 2 * KINDS * 64;
pub const OUTPUT_BUCKETS: usize = 8;

#[inline(always)]
pub fn output_bucket(board: &Board) -> usize {
    (board.occupied().len().saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// One side's way of looking at the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    flip: usize,
}

impl Perspective {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Perspective {
        Perspective { side, flip: side.pick(0, 56) | if board.king(side).file() >= 4 { 7 } else { 0 } }
    }

    #[inline(always)]
    pub fn square(self, square: Square) -> usize {
        (square.index() ^ self.flip) & 63
    }
}

/// A board, with what the inputs need to know of its pawns.
#[derive(Clone, Copy)]
pub struct InputBoard {
    board: Board,
    blocked: Bitboard,
    opposed: Bitboard,
}

/// The squares on or ahead of these, for `color`'s pawns.
#[inline(always)]
fn filled(squares: Bitboard, color: Color) -> Bitboard {
    let mut bits = squares.0;
    for shift in [8, 16, 32] {
        bits |= color.pick(bits << shift, bits >> shift);
    }
    Bitboard(bits)
}

impl InputBoard {
    #[inline(always)]
    pub fn of(board: &Board) -> InputBoard {
        let mut pieces =
            InputBoard { board: *board, blocked: board.by_role(Role::Pawn), opposed: Bitboard::EMPTY };
        for us in Color::ALL {
            pieces.blocked ^= board.pushable_pawns(us);
            pieces.opposed |= board.pieces(!us, Role::Pawn) & filled(board.pieces(us, Role::Pawn), us);
        }
        pieces
    }

    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The squares whose input differs between two boards.
    #[inline(always)]
    pub fn differences(&self, other: &InputBoard) -> Bitboard {
        let mut differences = self.blocked ^ other.blocked
            | self.opposed ^ other.opposed
            | self.board.by_color(Color::White) ^ other.board.by_color(Color::White);
        for role in Role::ALL {
            differences |= self.board.by_role(role) ^ other.board.by_role(role);
        }
        differences
    }

    /// The input for the piece on an occupied square.
    #[inline(always)]
    pub fn piece_input(&self, perspective: Perspective, square: Square) -> usize {
        let role = self.board.role_at(square).map_or(0, Role::index);
        let kind = if role > 0 { role + PAWN_KINDS - 1 } else { 0 }
            + usize::from(self.blocked.contains(square))
            + 2 * usize::from(self.opposed.contains(square));
        let is_theirs = !self.board.by_color(perspective.side).contains(square);
        (usize::from(is_theirs) * KINDS + kind) * 64 + perspective.square(square)
    }

    /// Every input that is on, and the bias.
    #[inline(always)]
    pub fn inputs(&self, perspective: Perspective) -> impl Iterator<Item = usize> {
        let pieces =
            self.board.occupied().into_iter().map(move |square| self.piece_input(perspective, square));
        pieces.chain([INPUTS])
    }
}
