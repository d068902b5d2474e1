use crate::{Bitboard, Color, Role, Square};

/// The SplitMix64 finaliser.
const fn splitmix64(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

static PIECES: [[[u64; 64]; 6]; 2] = {
    let mut keys = [[[0; 64]; 6]; 2];
    let mut index = 0;
    while index < 768 {
        keys[index / 384][index / 64 % 6][index % 64] =
            splitmix64((index as u64 + 1).wrapping_mul(GOLDEN_RATIO));
        index += 1;
    }
    keys
};

#[inline(always)]
pub(crate) fn piece(color: Color, role: Role, square: Square) -> u64 {
    PIECES[color.index()][role.index()][square.index()]
}

/// The key of all that is not on the board. One multiplication is cheaper than keeping it up to date.
#[inline(always)]
pub(crate) fn state(side_to_move: Color, castling: Bitboard, en_passant: Option<Square>) -> u64 {
    let rooks = castling.0.rotate_left(8);
    let ep_square = en_passant.map_or(0, Square::index) as u64;
    (rooks << 8 | ep_square << 1 | side_to_move.index() as u64).wrapping_mul(GOLDEN_RATIO)
}
