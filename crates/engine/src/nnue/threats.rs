//! Threat features, which one layer cannot work out from where the pieces stand: attacks, mobility, king safety
//! and the supply of pushes. They come in one-hot groups, and each state of a group is a row of weights.

use avalanche_rules::{Bitboard, Color, Role};
use fearless_simd::prelude::*;

use super::{
    attack_info::{AttackInfo, NonPawns},
    pair::{Lanes, Pair, Quad, join, part},
};

pub const EXPOSURES: usize = 16;
pub const MOBILITIES: usize = 12;
/// The first states are those of a non-pawn piece, by its role, mobility and exposure.
pub const PIECE_STATES: usize = 4 * MOBILITIES * EXPOSURES;
/// Each other group has room for this many states.
pub const STATES: usize = 128;
const OTHER_GROUPS: usize = 12;
/// The rows for one side. Those of the side to move come first.
pub const SIDE_ROWS: usize = PIECE_STATES + OTHER_GROUPS * STATES;
pub const THREAT_FEATURES: usize = 2 * SIDE_ROWS;

/// The active row of every group, for both sides.
pub type ActiveFeatures = [[u64; 8]; 2 + OTHER_GROUPS / 4];

#[inline(always)]
pub fn active<S: Simd>(simd: S, info: &AttackInfo<S>, mover: Color) -> ActiveFeatures {
    let side =
        Quad::block_splat(Pair::load_array(simd, mover.pick([0, SIDE_ROWS as u64], [SIDE_ROWS as u64, 0])));
    let by_role = side + places(simd, 0, MOBILITIES * EXPOSURES);
    let by_group = |quad: usize| PIECE_STATES + 4 * quad * STATES;
    [
        (by_role + piece_states(simd, info, info.non_pawns[0])).to_array(),
        (by_role + piece_states(simd, info, info.non_pawns[1])).to_array(),
        (side + places(simd, by_group(0), STATES) + join(king_safety(info))).to_array(),
        (side + places(simd, by_group(1), STATES) + join(pushes(info))).to_array(),
        (side + places(simd, by_group(2), STATES) + join(pawn_play(info))).to_array(),
    ]
}

/// Where the rows of four groups begin.
#[inline(always)]
fn places<S: Simd>(simd: S, first: usize, apart: usize) -> Quad<S> {
    let (first, apart) = (first as u64, apart as u64);
    let (second, third, fourth) = (first + apart, first + 2 * apart, first + 3 * apart);
    Quad::load_array(simd, [first, first, second, second, third, third, fourth, fourth])
}

/// How exposed a piece is, and how many safe moves it has. State 0 is that there is none.
#[inline(always)]
fn piece_states<S: Simd>(
    simd: S,
    info: &AttackInfo<S>,
    NonPawns { squares, attacked }: NonPawns<S>,
) -> Quad<S> {
    let (ours, theirs, each) = (&info.ours, &info.theirs, Quad::block_splat);
    let [_, knight, bishop, rook, queen, _] = theirs.by_cheaper;
    let cheaply = join([knight, bishop, rook, queen]);
    let safe = attacked & !cheaply & each(!info.us.all & (!theirs.firm | ours.twice));
    let halving_the_queens = Quad::load_array(simd, [0, 0, 0, 0, 0, 0, 1, 1]);
    let mobility =
        ((safe.count_ones() >> halving_the_queens) + 1).small_min(squares.flag(MOBILITIES as u64 - 1));
    mobility.shifted(4)
        | (squares & each(ours.firm)).flag(1)
        | (squares & each(theirs.firm)).flag(2)
        | (squares & cheaply).flag(4)
        | (squares & each(theirs.by_pushable_pawn)).flag(8)
}

/// For four sets, one bit each that says whether it has any square.
#[inline(always)]
fn flags<S: Simd>(sets: Quad<S>) -> Pair<S> {
    let [a, b, c, d] = part(sets.flag(1) << Quad::load_array(sets.simd, [0, 0, 1, 1, 2, 2, 3, 3]));
    a | b | c | d
}

/// The king's room, the attacks beside it, the checks that threaten, and those that a push would uncover.
#[inline(always)]
fn king_safety<S: Simd>(info: &AttackInfo<S>) -> [Pair<S>; 4] {
    let AttackInfo { us, them, ours, theirs, .. } = info;
    let (ring, guarded) = (us.king.king_attacks(), ours.by_cheaper[Role::King.index()]);
    let attacked = ring & (theirs.firm | theirs.by_pushable_pawn);
    let flights = (ring & !us.all & !attacked).count(3);
    let safe = Quad::block_splat(!them.all & (!ours.firm | !guarded & theirs.twice));
    let checks = info.checks & info.threats;
    let [by_knight, by_bishop, by_rook, _] = part(checks & !safe);
    let [_, _, _, lines] = part(info.checks);

    // A pawn on the king's own file stays in the way when it is pushed.
    let unscreened = info.empty | us.pushable & lines;
    let diagonals = us.king.line(9, unscreened) | us.king.line(7, unscreened);
    let rank = us.king.line(1, unscreened);
    let hidden = join([us.king, diagonals, rank, diagonals | rank]) & !Quad::block_splat(lines | us.king);
    [
        flights | attacked.count(7).shifted(2) | (attacked & !guarded).count(3).shifted(5),
        flags(info.threats & Quad::block_splat(ring))
            | (ring & theirs.twice & !guarded).flag(16)
            | them.queens.flag(32)
            | (info.blockers & us.all & !us.pawns).flag(64),
        flags(checks & safe) | flights.shifted(4) | (part(checks & safe)[3].count(2) & 2).shifted(5),
        flags(hidden & info.threats & safe)
            | ((by_knight | by_bishop | by_rook) & !them.all).flag(1)
            | (info.blockers & us.pushable).flag(16)
            | (info.blockers & them.all & !them.pawns).flag(32)
            | (lines.count(15).shifted(3) & 64),
    ]
}

/// The enemy pawns that we have to push: what harm each would do, how far they can go, and how they
/// stand to our king and to their last rank.
#[inline(always)]
fn pushes<S: Simd>(info: &AttackInfo<S>) -> [Pair<S>; 4] {
    let AttackInfo { us, them, ours, .. } = info;
    let pushes = them.pushable;
    let checking = pushes & (us.king.beside().shifted(16) | info.blockers);
    let promoting = pushes & Bitboard::rank(1).0;
    let attacking = pushes & !checking & (us.all & !us.pawns).beside().shifted(16);
    let harmless = pushes & !(checking | promoting | attacking);

    let open = !(us.pawns | them.pawns);
    let runners = pushes & (open.emptied() | Bitboard::rank(0).0).ray(8, open);
    let (tame_paths, runner_paths) = ((pushes ^ runners).ray(-8, open) & open, runners.ray(-8, open));
    let goals = runner_paths & Bitboard::rank(0).0;

    let near = us.king.king_attacks();
    let (near, far) = (near | near.up(), near.shifted(16) & !near & !near.up());
    [
        harmless.count(7) | checking.flag(8) | promoting.flag(16) | attacking.count(3).shifted(5),
        tame_paths.count(15) | (runner_paths.count(14) + 1).shifted(-1).shifted(4),
        (near & us.pawns).count(3)
            | (near & them.pawns).count(3).shifted(2)
            | (far & pushes).count(3).shifted(4)
            | them.queens.flag(64),
        (goals & ours.firm).count(3)
            | (goals & !ours.firm).count(3).shifted(2)
            | (runner_paths & ours.firm & !goals).count(7).shifted(4),
    ]
}

/// Their three most advanced pawns, and what the pawns threaten or risk.
#[inline(always)]
fn pawn_play<S: Simd>(info: &AttackInfo<S>) -> [Pair<S>; 4] {
    let AttackInfo { us, them, ours, theirs, .. } = info;
    let first = them.pawns.lowest();
    let second = (them.pawns ^ first).lowest();
    let third = (them.pawns ^ first ^ second).lowest();
    let (pawns, each) = (join([first, second, third, first]), Quad::block_splat);
    let stops = pawns.down();
    // From 0 one step before the last rank, to 3 for a pawn that is four or more away, or not there.
    let distance = ((pawns - 1).count_ones().shifted(-3) - 1).small_min(pawns.emptied() | 3);
    let [first, second, third, _] = part(
        distance
            | (pawns & each(ours.firm | ours.by_pushable_pawn)).flag(4)
            | (pawns & each(theirs.firm)).flag(8)
            | (stops & each(!info.empty)).flag(16)
            | (stops & each(ours.firm)).flag(32)
            | (stops & each(theirs.firm)).flag(64),
    );
    let by_their_pawns = them.pawns.beside().down();
    let advances = (us.pushable.up() & (!theirs.firm | ours.firm)).beside().up();
    let skirmish = (us.pawns & (theirs.firm | by_their_pawns) & !ours.firm).count(3)
        | (us.pawns & by_their_pawns).count(3).shifted(2)
        | (advances & them.all & !them.pawns & !them.king).count(3).shifted(4)
        | (advances & them.king).flag(64);
    [first, second, third, skirmish]
}
