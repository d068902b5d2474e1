use std::{fmt, hash};

use crate::{Bitboard, Board, Color, Move, Role, Square, Variant, zobrist};

/// A position between two turns, or after a choice. It displays as its FEN.
///
/// It may be a finished game: see [`outcome`](Position::outcome). The methods here do not stop at a
/// draw by rule, so play on a [`Game`](crate::Game) where those matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) castling: Bitboard,
    pub(crate) fullmoves: u32,
    pub(crate) halfmoves: u16,
    pub(crate) en_passant: Option<Square>,
    pub(crate) side_to_move: Color,
    pub(crate) variant: Variant,
}

impl Position {
    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The square on which the side to move can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The number of turns since the last capture, pawn move or push.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmoves.into()
    }

    /// The move number, which starts at 1 and grows after Black's turn.
    pub fn move_number(&self) -> u32 {
        self.fullmoves
    }

    /// A Zobrist key of the pieces, the side to move, the castling rights and the en passant square.
    /// Its value may differ between versions of this crate, so store the [`epd`](Position::epd) instead.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.board.key() ^ zobrist::state(self.side_to_move, self.castling, self.en_passant)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.board.checkers(self.side_to_move).any()
    }

    /// Whether the side that has just pushed stands in check, and so has lost.
    #[inline(always)]
    pub fn is_self_check(&self) -> bool {
        self.board.checkers(!self.side_to_move).any()
    }

    /// The square of the pawn for which the side to move must choose a piece before moving.
    pub fn pending_choice(&self) -> Option<Square> {
        self.pushed_to_last_rank().filter(|_| !self.is_self_check())
    }

    #[inline(always)]
    pub(crate) fn pushed_to_last_rank(&self) -> Option<Square> {
        (self.board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first()
    }

    /// Whether the balanced rule leaves the coming turn without a push.
    #[inline(always)]
    pub fn balanced_rule_applies(&self) -> bool {
        self.variant.is_balanced()
            && self.fullmoves == 1
            && self.side_to_move == Color::White
            && self.board.pieces(Color::White, Role::Pawn) == Bitboard::rank(1)
            && self.board.pieces(Color::Black, Role::Pawn) == Bitboard::rank(6)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            Some(Role::Pawn)
        } else if mv.is_castling() {
            None
        } else {
            self.board.role_at(mv.to())
        }
    }
}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.fen(), self.variant)
    }
}
