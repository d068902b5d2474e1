//! Random positions, crowded around a king as problems are.

use avalanche_rules::{Color, Piece, Position, Role, Square, Variant, raw::position_of};
use fastrand::Rng;

fn near(rng: &mut Rng, centre: Square) -> Square {
    let reach = if rng.u8(..4) == 0 { 7 } else { 3 };
    let mut shift = |line: u8| rng.u8(line.saturating_sub(reach)..=(line + reach).min(7));
    Square::new(shift(centre.file()), shift(centre.rank())).unwrap()
}

fn man(rng: &mut Rng) -> Piece {
    let role = Role::ALL[rng.usize(..8).saturating_sub(3)];
    Piece { color: Color::ALL[rng.usize(..2)], role }
}

fn legal(men: Vec<(Square, Piece)>, side: Color) -> Option<Position> {
    position_of(Variant::STANDARD, men, side).ok().filter(|position| !position.is_self_check())
}

/// The victim's king stands on an edge.
pub fn position(rng: &mut Rng, men: usize, victim: Color, side: Color) -> Position {
    loop {
        let (edge, along) = (7 * rng.u8(..2), [0, 7, rng.u8(..8)][rng.usize(..3)]);
        let king = if rng.bool() { Square::new(edge, along) } else { Square::new(along, edge) }.unwrap();
        let mut placed = vec![(king, Piece { color: victim, role: Role::King })];
        placed.push((near(rng, king), Piece { color: !victim, role: Role::King }));
        placed.extend((2..men).map(|_| (near(rng, king), man(rng))));
        if let Some(position) = legal(placed, side) {
            return position;
        }
    }
}

/// The same with one man moved, added or taken away.
pub fn twin(rng: &mut Rng, position: &Position) -> Position {
    loop {
        let mut men: Vec<_> = position.board().iter().collect();
        let index = rng.usize(..men.len());
        let square = near(rng, men[index].0);
        match rng.u8(..4) {
            0 => men.push((square, man(rng))),
            1 => drop(men.remove(index)),
            _ => men[index].0 = square,
        }
        if let Some(twin) = legal(men, position.side_to_move()) {
            return twin;
        }
    }
}
