use crate::{Bitboard, Color, Move, Position, Square, Variant, attacks};

/// Which way a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// `O-O`: toward the h-file, or toward the a-file for Black in the reversed game.
    Short,
    /// `O-O-O`: the other way.
    Long,
}

/// The four squares of one castling.
#[derive(Clone, Copy)]
pub(crate) struct Castling {
    pub king: Square,
    pub rook: Square,
    pub king_to: Square,
    pub rook_to: Square,
    pub side: CastlingSide,
}

#[inline(always)]
fn is_mirrored(variant: Variant, color: Color) -> bool {
    variant.is_reversed() && color == Color::Black
}

/// Where `color`'s king starts, in the variants with a fixed start.
pub(crate) fn king_home(variant: Variant, color: Color) -> Square {
    Square::at(if is_mirrored(variant, color) { 3 } else { 4 }, color.pick(0, 7))
}

impl Castling {
    #[inline(always)]
    pub fn new(variant: Variant, color: Color, king: Square, rook: Square) -> Castling {
        let mirrored = is_mirrored(variant, color);
        let (side, king_file, rook_file) =
            if (rook > king) != mirrored { (CastlingSide::Short, 6, 5) } else { (CastlingSide::Long, 2, 3) };
        let on_file = |file: u8| Square::at(if mirrored { 7 - file } else { file }, king.rank());
        Castling { king, rook, king_to: on_file(king_file), rook_to: on_file(rook_file), side }
    }

    #[inline(always)]
    pub fn of_move(variant: Variant, color: Color, mv: Move) -> Castling {
        let corner = Square::at(if mv.to() > mv.from() { 7 } else { 0 }, mv.from().rank());
        Castling::new(variant, color, mv.from(), if variant.is_960() { mv.to() } else { corner })
    }

    #[inline(always)]
    pub fn to_move(self, variant: Variant) -> Move {
        Move::castling(self.king, if variant.is_960() { self.rook } else { self.king_to })
    }

    /// Whether the way is clear and safe. The caller knows that the king is not in check.
    #[inline(always)]
    pub fn is_open(self, position: &Position) -> bool {
        let (board, enemy) = (position.board(), !position.side_to_move());
        let others = board.occupied() ^ self.king ^ self.rook;
        let king_path = attacks::between(self.king, self.king_to);
        let needed: Bitboard =
            king_path | attacks::between(self.rook, self.rook_to) | self.king_to | self.rook_to;
        if (needed & others).any() {
            return false;
        }
        for square in king_path {
            if board.attackers_through(square, enemy, others | self.rook).any() {
                return false;
            }
        }
        board.attackers_through(self.king_to, enemy, others | self.rook_to).is_empty()
    }
}

impl Position {
    /// Which way a move of the side to move castles, if it does.
    pub fn castling_side(&self, mv: Move) -> Option<CastlingSide> {
        mv.is_castling().then(|| Castling::of_move(self.variant(), self.side_to_move(), mv).side)
    }

    /// The square on which the moved piece ends. It differs from [`Move::to`] only in 960 castling.
    pub fn destination(&self, mv: Move) -> Square {
        if mv.is_castling() {
            Castling::of_move(self.variant(), self.side_to_move(), mv).king_to
        } else {
            mv.to()
        }
    }
}
