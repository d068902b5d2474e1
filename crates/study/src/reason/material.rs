//! What one side wins along a line, once the exchanges are over.

use avalanche_rules::{Color, Game, Position, Role, raw::RawPosition};

/// Past so many turns a best line is too much a guess to explain anything.
const HORIZON: usize = 11;
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// A pawn counts half a knight, between its worth in chess and that of a free one here.
pub(crate) fn worth(role: Role) -> i32 {
    [3, 6, 6, 10, 19, 0][role.index()]
}

fn lead(position: &Position, side: Color) -> i32 {
    position
        .board()
        .iter()
        .map(|(_, piece)| worth(piece.role) * if piece.color == side { 1 } else { -1 })
        .sum()
}

/// Whether no capture or promotion is under way after `ply` turns.
fn is_settled(line: &Game, ply: usize) -> bool {
    let position = &line.positions()[ply];
    position.pending_choice().is_none()
        && match line.turns().get(ply).and_then(|turn| turn.mv()) {
            Some(mv) => position.is_quiet(mv),
            None => (line.turns().last().and_then(|turn| turn.mv()))
                .is_none_or(|last| position.board().attackers(last.to(), position.side_to_move()).is_empty()),
        }
}

/// The settled plies of a line, each with what `side` has gained by then.
fn gains(line: &Game, side: Color) -> Vec<(usize, i32)> {
    let plies = (1..=line.turns().len().min(HORIZON)).filter(|&ply| is_settled(line, ply));
    plies.map(|ply| (ply, lead(&line.positions()[ply], side) - lead(line.start(), side))).collect()
}

/// What `side` has gained at the end of a line, or less than nothing.
pub(crate) fn last_gain(line: &Game, side: Color) -> i32 {
    gains(line, side).last().map_or(0, |&(_, gain)| gain)
}

/// The first ply at which `side` has most of what it gains for good, and that gain.
pub(crate) fn lasting_gain(line: &Game, side: Color) -> Option<(usize, i32)> {
    let gains = gains(line, side);
    let &(_, last) = gains.last()?;
    let is_most = |part: i32, whole: i32| part >= worth(Role::Pawn) && 2 * part > whole;
    let lasts = |&(ply, gain): &(usize, i32)| {
        is_most(gain, last) && gains.iter().all(|&(other, later)| other < ply || is_most(later, gain))
    };
    // A pawn that goes back later does not excuse losing a piece to the very next move.
    let is_prompt = |&(ply, gain): &(usize, i32)| {
        ply == 2 && gain > worth(Role::Pawn) && last >= gain - worth(Role::Pawn)
    };
    gains.iter().copied().find(lasts).or(gains.iter().copied().find(is_prompt))
}

/// The pieces that `before` has and `after` lacks, the most valuable first.
pub(crate) fn missing(before: &Position, after: &Position, side: Color) -> Vec<Role> {
    let count = |position: &Position, role| position.board().pieces(side, role).len();
    ROLES
        .into_iter()
        .flat_map(|role| vec![role; count(before, role).saturating_sub(count(after, role))])
        .collect()
}

/// Leaves out of both lists the pieces that were exchanged for their equals.
pub(crate) fn cancel(won: &mut Vec<Role>, given: &mut Vec<Role>) {
    let alike: [fn(Role, Role) -> bool; 2] =
        [|one, other| one == other, |one, other| worth(one) == worth(other)];
    for is_alike in alike {
        won.retain(|&role| {
            given.iter().position(|&other| is_alike(role, other)).map(|at| given.remove(at)).is_none()
        });
    }
}
