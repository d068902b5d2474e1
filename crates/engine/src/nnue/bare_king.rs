//! Mop-up evaluation. Against a bare king every position is a sure win to the NNUE, which shows no way forward.

use avalanche_rules::{Bitboard, Board, Color, Position, Role, Square};

/// Above any value that the network gives.
const SURE_WIN: i32 = 10_000;

/// The value for the side to move, where one side has a bare king and the material alone gives the result.
#[inline(always)]
pub fn value(position: &Position) -> Option<i32> {
    let (board, us) = (position.board(), position.side_to_move());
    if !board.by_color(!us).several() {
        mop_up(board, us)
    } else if !board.by_color(us).several() {
        mop_up(board, !us).map(|value| -value)
    } else {
        None
    }
}

fn mop_up(board: &Board, strong: Color) -> Option<i32> {
    let count = |role| board.by_role(role).len() as i32;
    let bishops = board.by_role(Role::Bishop);
    let (on_dark, on_light) = ((bishops & Bitboard::DARK).any(), (bishops & !Bitboard::DARK).any());
    let (strong_king, weak_king) = (board.king(strong), board.king(!strong));
    let has_major = (board.by_role(Role::Rook) | board.by_role(Role::Queen)).any();
    let cornered = if has_major || on_dark && on_light || count(Role::Knight) > 2 {
        let off_centre = |coordinate: u8| (2 * i32::from(coordinate) - 7).abs();
        15 * (off_centre(weak_king.file()) + off_centre(weak_king.rank()))
    } else if bishops.any() && count(Role::Knight) > 0 {
        // Bishop and knight mate only in a corner of the bishop's shade.
        let corners = if on_dark { [Square::A1, Square::H8] } else { [Square::A8, Square::H1] };
        60 * (7 - manhattan_distance(weak_king, corners[0]).min(manhattan_distance(weak_king, corners[1])))
    } else {
        // What is left cannot force a mate, unless a pawn promotes.
        return (count(Role::Pawn) == 0).then_some(0);
    };
    let material = 100 * count(Role::Pawn)
        + 300 * (count(Role::Knight) + count(Role::Bishop))
        + 500 * count(Role::Rook)
        + 900 * count(Role::Queen);
    Some(SURE_WIN + material + cornered - 12 * manhattan_distance(strong_king, weak_king))
}

fn manhattan_distance(a: Square, b: Square) -> i32 {
    (a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank())).into()
}
