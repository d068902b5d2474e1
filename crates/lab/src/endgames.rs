//! Random positions with few pieces.

use avalanche_rules::{Color, Piece, Position, Role, Variant, raw};
use fastrand::Rng;

/// The kings and these pieces on random squares, with nobody in check.
pub fn scattered(variant: Variant, pieces: &[Piece], side_to_move: Color, rng: &mut Rng) -> Position {
    let kings = Color::ALL.map(|color| Piece { color, role: Role::King });
    loop {
        let placed = kings.iter().chain(pieces).map(|&piece| {
            let pawn_squares = piece.color.pick(8..48, 16..56);
            (raw::square(rng.u8(if piece.role == Role::Pawn { pawn_squares } else { 0..64 })), piece)
        });
        if let Ok(position) = raw::position_of(variant, placed, side_to_move)
            && position.board().occupied().len() == pieces.len() + 2
            && !position.is_check()
            && !position.is_self_check()
        {
            return position;
        }
    }
}

/// An ending with a few pawns a side, in which the other pieces are about even.
pub fn random_ending(variant: Variant, rng: &mut Rng) -> Position {
    let non_pawn =
        |rng: &mut Rng| [Role::Knight, Role::Bishop, Role::Rook, Role::Rook, Role::Queen][rng.usize(..5)];
    let shared: Vec<Role> = (0..rng.usize(..4)).map(|_| non_pawn(rng)).collect();
    let pawns = rng.usize(1..5);
    let mut pieces = Vec::new();
    for color in Color::ALL {
        let mut roles: Vec<Role> =
            shared.iter().map(|&role| if rng.u8(..4) == 0 { non_pawn(rng) } else { role }).collect();
        roles.extend((rng.u8(..6) == 0).then(|| non_pawn(rng)));
        roles.extend(vec![Role::Pawn; pawns + rng.usize(..3) - 1]);
        pieces.extend(roles.into_iter().map(|role| Piece { color, role }));
    }
    scattered(variant, &pieces, Color::ALL[rng.usize(..2)], rng)
}
