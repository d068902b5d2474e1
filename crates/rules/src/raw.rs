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

/// Lends a type's private methods to whoever imports the trait.
macro_rules! lend {
    ($Trait:ident for $Type:ty: $(fn $name:ident(&self $(, $arg:ident: $Arg:ty)*) $(-> $Return:ty)?;)*) => {
        pub trait $Trait {
            $(fn $name(&self $(, $arg: $Arg)*) $(-> $Return)?;)*
        }

        impl $Trait for $Type {$(
            #[inline(always)]
            fn $name(&self $(, $arg: $Arg)*) $(-> $Return)? {
                <$Type>::$name(self $(, $arg)*)
            }
        )*}
    };
}

// These trust that no king can be captured, and that the step asked for is the next one and legal.
lend! { RawPosition for Position:
    fn check_info(&self) -> CheckInfo;
    fn generate_split(&self, checks: &CheckInfo, from: Bitboard, pawns_to: Bitboard, to: Bitboard, sink: &mut impl MoveSink);
    fn is_legal_move(&self, checks: &CheckInfo, mv: Move) -> bool;
    fn moves(&self) -> MoveList;
    fn has_move(&self) -> bool;
    fn is_quiet(&self, mv: Move) -> bool;
    fn with_castling_rooks(&self, rooks: Bitboard) -> Position;
    fn pushed_to_last_rank(&self) -> Option<Square>;
    fn choose_unchecked(&self, choice: Choice) -> Position;
    fn play_move_unchecked(&self, mv: Move) -> AfterMove;
    fn skip_move(&self) -> AfterMove;
}

lend! { RawAfterMove for AfterMove:
    fn finish_unchecked(&self, pushed: Option<Square>) -> Position;
}

lend! { RawBoard for Board:
    fn attackers_through(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard;
    fn slider_checks_and_blockers(&self, color: Color) -> (Bitboard, Bitboard);
    fn diagonal_sliders(&self) -> Bitboard;
    fn straight_sliders(&self) -> Bitboard;
}

impl Position {
    /// Whether a move neither captures nor promotes.
    #[inline(always)]
    fn is_quiet(&self, mv: Move) -> bool {
        self.captured(mv).is_none() && mv.promotion().is_none()
    }

    fn with_castling_rooks(&self, rooks: Bitboard) -> Position {
        Position { castling: rooks, ..*self }
    }

    /// The middle of a turn whose move was skipped. The side to move must not be in check.
    #[inline(always)]
    fn skip_move(&self) -> AfterMove {
        let passed = self.pass_unchecked();
        AfterMove::new(passed, self.board.pushable_pawns(passed.side_to_move))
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

#[test]
fn a_skipped_move_keeps_the_halfmove_clock() {
    let position = Position::from_fen("8/8/8/4k3/8/8/8/KR6 w - - 90 1", Default::default()).unwrap();
    assert_eq!(position.skip_move().finish_unchecked(None).halfmove_clock(), 90);
}
