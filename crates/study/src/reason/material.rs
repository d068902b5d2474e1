//! What one side wins along a line, once the exchanges are over.

use avalanche_rules::{Color, Game, Position, Role, raw::RawPosition};

/// Past so many turns a best line is too much a guess to explain anything.
const HORIZON: usize = 11;
const PIECES: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// A pawn counts half a knight, between its worth in chess and that of a free one here.
pub(crate) fn worth(role: Role) -> i32 {
    [3, 6, 6, 10, 19, 0][role.index()]
}

fn lead(position: &Position, side: Color, counted: &[Role]) -> i32 {
    let count = |side, role| position.board().pieces(side, role).len() as i32;
    counted.iter().map(|&role| worth(role) * (count(side, role) - count(!side, role))).sum()
}

/// Whether no capture or promotion is under way after `ply` turns.
pub(crate) fn is_settled(line: &Game, ply: usize) -> bool {
    let position = &line.positions()[ply];
    position.pending_choice().is_none()
        && match line.turns().get(ply).and_then(|turn| turn.mv()) {
            Some(mv) => position.is_quiet(mv),
            None => (line.turns().last().and_then(|turn| turn.mv()))
                .is_none_or(|last| position.board().attackers(last.to(), position.side_to_move()).is_empty()),
        }
}

/// The settled plies of a line, each with what `side` has gained by then.
fn gains(line: &Game, side: Color, counted: &[Role]) -> Vec<(usize, i32)> {
    let plies = (1..=line.turns().len().min(HORIZON)).filter(|&ply| is_settled(line, ply));
    let lead = |position| lead(position, side, counted);
    plies.map(|ply| (ply, lead(&line.positions()[ply]) - lead(line.start()))).collect()
}

/// What `side` has gained at the end of a line, or less than nothing.
pub(crate) fn last_gain(line: &Game, side: Color) -> i32 {
    gains(line, side, &ROLES).last().map_or(0, |&(_, gain)| gain)
}

/// What `side` has gained in knights, bishops, rooks and queens after so many turns.
pub(crate) fn pieces_gained(line: &Game, turns: usize, side: Color) -> i32 {
    lead(&line.positions()[turns], side, &PIECES) - lead(line.start(), side, &PIECES)
}

/// The first ply at which `side` has most of what it gains for good, and that gain. A piece that is won stays
/// won, whatever pawns go back later.
pub(crate) fn lasting_gain(line: &Game, side: Color) -> Option<(usize, i32)> {
    let is_most = |part: i32, whole: i32| part >= worth(Role::Pawn) && 2 * part > whole;
    let whole = gains(line, side, &ROLES);
    [&whole, &gains(line, side, &PIECES)].into_iter().find_map(|gains| {
        let &(_, last) = gains.last()?;
        let lasts = |&at: &usize| {
            let gain = gains[at].1;
            is_most(gain, last)
                && whole[at].1 >= worth(Role::Pawn)
                && gains[at..].iter().all(|&(_, later)| is_most(later, gain))
        };
        (0..gains.len()).find(lasts).map(|at| whole[at])
    })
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

#[cfg(test)]
pub(super) fn line_from(fen: &str, turns: &str) -> Game {
    let mut line = Game::new(Position::from_fen(fen, avalanche_rules::Variant::STANDARD).unwrap());
    line.play_line(turns).unwrap();
    line
}

#[test]
fn a_piece_stays_won_though_pawns_go_back() {
    let line = line_from(
        "r5k1/pp3ppp/3p4/4n3/8/7P/PP3PP1/2B1R1K1 w",
        "Rxe5/a6 dxe5/a3 Bd2/a5 Kf8/h4 Bxa5/e4 Ke7/h5 Bb4+/h6 Ke8/g3 Bc3/b6 Kd8/g4 Bxg7/b5",
    );
    assert_eq!(last_gain(&line, Color::Black), -2);
    assert_eq!(lasting_gain(&line, Color::Black), Some((2, 4)));

    let line = line_from("6k1/p4p2/3p4/4p3/8/5N2/8/R5K1 w", "Nxe5/a6 dxe5 Kh1/f6 Kg7 Rxa6/e4 Kg6");
    assert_eq!(lasting_gain(&line, Color::Black), Some((2, 3)));
}
