//! Scores as the search adds and compares them.

use crate::{Score, chances::centipawns_of};

pub const DRAW: i32 = 0;
const WIN: i32 = 32_000;
pub const INFINITE: i32 = WIN + 1;
/// Every static eval is nearer to zero than this, and every proved result further.
pub const DECISIVE: i32 = 30_000;

#[inline(always)]
pub const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// The side to move at `ply` is mated, or has only turns that lose.
#[inline(always)]
pub const fn loss_at(ply: usize) -> i32 {
    -win_at(ply)
}

#[inline(always)]
pub const fn is_win(value: i32) -> bool {
    value >= DECISIVE
}

#[inline(always)]
pub const fn is_loss(value: i32) -> bool {
    value <= -DECISIVE
}

#[inline(always)]
pub const fn is_decisive(value: i32) -> bool {
    value.abs() >= DECISIVE
}

/// The ply at which a decisive value ends the game.
#[inline(always)]
pub const fn final_ply(value: i32) -> i32 {
    WIN - value.abs()
}

/// The same value, with a proved result counted from `plies` further down the line, as the TT needs.
#[inline(always)]
pub const fn counted_from(value: i32, plies: i32) -> i32 {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

pub fn to_score(value: i32) -> Score {
    let plies = final_ply(value).max(0).unsigned_abs();
    if is_win(value) {
        Score::WinIn(plies.div_ceil(2))
    } else if is_loss(value) {
        Score::LossIn(plies / 2)
    } else {
        Score::Centipawns(centipawns_of(value))
    }
}
