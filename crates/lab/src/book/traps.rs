//! How easily a position is lost at once.

use anyhow::Result;
use avalanche_engine::{
    Control,
    solve::{Problem, Solver},
};
use avalanche_rules::{Game, Position};

/// How many of the legal turns lose within two of the opponent's moves, by proof.
pub fn losing_turns(position: &Position) -> Result<u32> {
    let (mut solver, problem, mut losing) = (Solver::new(), Problem::new(2)?, 0);
    for turn in position.legal_turns() {
        let next = Game::new(position.play(turn)?);
        let loses = position.loses_at_once(turn)
            || !solver.solve(&next, &problem, &Control::new(), |_| {}).keys.is_empty();
        losing += u32::from(loses);
    }
    Ok(losing)
}

#[test]
fn the_two_old_traps_have_their_known_sizes() {
    let start = Position::default();
    let after = |text| losing_turns(&start.play(start.parse_turn(text).unwrap()).unwrap()).unwrap();
    assert_eq!(["e4/f6", "e4/c6"].map(after), [84, 70]);
}
