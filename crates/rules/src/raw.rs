//! Unchecked play and whatever else only our own crates need. Nothing here is promised to stay.

use crate::{
    AfterMove, Bitboard, Board, Choice, Color, FenError, Move, MoveList, Piece, Position, Square, Variant,
};
pub use crate::{
    fen::split_epd,
    movegen::{CheckInfo, MAX_MOVES, MoveSink},
    notation::text::{choice_from_ascii, move_from_ascii, push_from_ascii},
};

pub mod attacks {
    pub use crate::attacks::*;
}

/// These trust that no king can be captured, and that the step asked for is the next one and legal.
pub trait RawPosition {
    fn check_info(&self) -> CheckInfo;
    fn generate_split(
        &self,
        checks: &CheckInfo,
        pawns_to: Bitboard,
        others_to: Bitboard,
        sink: &mut impl MoveSink,
    );
    fn is_legal_move(&self, checks: &CheckInfo, mv: Move) -> bool;
    fn moves(&self) -> MoveList;
    fn has_move(&self) -> bool;
    /// Whether a move neither captures nor promotes.
    fn is_quiet(&self, mv: Move) -> bool;
    fn with_castling_rooks(&self, rooks: Bitboard) -> Position;
    fn pushed_to_last_rank(&self) -> Option<Square>;
    fn choose_unchecked(&self, choice: Choice) -> Position;
    fn play_move_unchecked(&self, mv: Move) -> AfterMove;
    /// The middle of a turn whose move was skipped. The side to move must not be in check.
    fn skip_move(&self) -> AfterMove;
}

impl RawPosition for Position {
    #[inline(always)]
    fn check_info(&self) -> CheckInfo {
        Position::check_info(self)
    }

    #[inline(always)]
    fn generate_split(
        &self,
        checks: &CheckInfo,
        pawns_to: Bitboard,
        others_to: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        Position::generate_split(self, checks, Bitboard::FULL, pawns_to, others_to, sink);
    }

    #[inline(always)]
    fn is_legal_move(&self, checks: &CheckInfo, mv: Move) -> bool {
        Position::is_legal_move(self, checks, mv)
    }

    #[inline(always)]
    fn moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(&Position::check_info(self), Bitboard::FULL, Bitboard::FULL, &mut moves);
        moves
    }

    #[inline(always)]
    fn has_move(&self) -> bool {
        Position::has_move(self)
    }

    #[inline(always)]
    fn is_quiet(&self, mv: Move) -> bool {
        self.captured(mv).is_none() && mv.promotion().is_none()
    }

    fn with_castling_rooks(&self, rooks: Bitboard) -> Position {
        Position { castling: rooks, ..*self }
    }

    #[inline(always)]
    fn pushed_to_last_rank(&self) -> Option<Square> {
        Position::pushed_to_last_rank(self)
    }

    #[inline(always)]
    fn choose_unchecked(&self, choice: Choice) -> Position {
        Position::choose_unchecked(self, choice)
    }

    #[inline(always)]
    fn play_move_unchecked(&self, mv: Move) -> AfterMove {
        Position::play_move_unchecked(self, mv)
    }

    #[inline(always)]
    fn skip_move(&self) -> AfterMove {
        let passed = Position { halfmoves: 0, ..self.pass_unchecked() };
        AfterMove::new(passed, self.board.pushable_pawns(passed.side_to_move))
    }
}

pub trait RawAfterMove {
    fn finish_unchecked(&self, pushed: Option<Square>) -> Position;
}

impl RawAfterMove for AfterMove {
    #[inline(always)]
    fn finish_unchecked(&self, pushed: Option<Square>) -> Position {
        AfterMove::finish_unchecked(self, pushed)
    }
}

pub trait RawBoard {
    fn attackers_through(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard;
    fn slider_checks_and_blockers(&self, color: Color) -> (Bitboard, Bitboard);
    fn diagonal_sliders(&self) -> Bitboard;
    fn straight_sliders(&self) -> Bitboard;
}

impl RawBoard for Board {
    #[inline(always)]
    fn attackers_through(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard {
        Board::attackers_through(self, square, attacker, occupied)
    }

    #[inline(always)]
    fn slider_checks_and_blockers(&self, color: Color) -> (Bitboard, Bitboard) {
        Board::slider_checks_and_blockers(self, color)
    }

    #[inline(always)]
    fn diagonal_sliders(&self) -> Bitboard {
        Board::diagonal_sliders(self)
    }

    #[inline(always)]
    fn straight_sliders(&self) -> Bitboard {
        Board::straight_sliders(self)
    }
}

#[inline(always)]
pub fn move_to_bits(mv: Option<Move>) -> u16 {
    mv.map_or(0, Move::bits)
}

#[inline(always)]
pub fn move_from_bits(bits: u16) -> Option<Move> {
    Move::from_bits(bits)
}

/// The square whose index is the low six bits.
#[inline(always)]
pub const fn square(index: u8) -> Square {
    Square::wrapping(index)
}

/// A position with no castling rights. Of two pieces on one square the first stands.
pub fn position_of(
    variant: Variant,
    pieces: impl IntoIterator<Item = (Square, Piece)>,
    side_to_move: Color,
) -> Result<Position, FenError> {
    let mut board = Board::EMPTY;
    for (square, piece) in pieces {
        if board.role_at(square).is_none() {
            board.put(piece.color, piece.role, square);
        }
    }
    Position::from_board(variant, board, side_to_move)
}
