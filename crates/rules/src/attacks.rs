//! shakmaty's attack tables, in our own types.

use shakmaty::attacks as tables;

use crate::{Bitboard, Color, Role, Square};

#[inline(always)]
fn theirs(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square.index() as u32)
}

#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.ahead(color);
    ahead.east() | ahead.west()
}

#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    let color = color.pick(shakmaty::Color::White, shakmaty::Color::Black);
    Bitboard(tables::pawn_attacks(color, theirs(square)).0)
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(tables::knight_attacks(theirs(square)).0)
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(tables::king_attacks(theirs(square)).0)
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tables::bishop_attacks(theirs(square), shakmaty::Bitboard(occupied.0)).0)
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tables::rook_attacks(theirs(square), shakmaty::Bitboard(occupied.0)).0)
}

#[inline(always)]
pub fn queen(square: Square, occupied: Bitboard) -> Bitboard {
    bishop(square, occupied) | rook(square, occupied)
}

#[inline(always)]
pub fn piece(color: Color, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn(color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => queen(square, occupied),
        Role::King => king(square),
    }
}

/// The whole rank, file or diagonal through both squares, if they share one.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(tables::ray(theirs(a), theirs(b)).0)
}

/// The squares strictly between two on one line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(tables::between(theirs(a), theirs(b)).0)
}
