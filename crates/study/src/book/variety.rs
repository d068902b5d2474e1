//! Which of the book's turns the engine plays.

use avalanche_engine::{Level, Score};
use avalanche_rules::{Position, Turn};
use fastrand::Rng;

use super::turns;

/// A turn near the best for the engine to play, if it should play from the book here. The seed decides which.
///
/// A lower level leaves the book sooner and strays further from the best turn, so it never knows a trap that
/// it could not have found.
pub fn pick(position: &Position, level: Level, seed: u64) -> Option<Turn> {
    let (last_move_number, margin) = match level.get() {
        1..=2 => (1, 200),
        3..=4 => (1, 120),
        5 => (2, 100),
        6 => (3, 80),
        7 => (4, 70),
        _ => (u32::MAX, 60),
    };
    if position.move_number() > last_move_number {
        return None;
    }
    let scored: Vec<_> =
        turns(position).iter().filter_map(|entry| Some((entry.turn, entry.score?))).collect();
    near_best(&scored, margin, &mut Rng::with_seed(seed)).map(|(turn, _)| turn)
}

/// A random turn, and the centipawns that it gives away. A turn's chance falls in a straight line from the
/// best score to nothing at `margin` below it. Where the best is a forced result, it is the one.
pub fn near_best(turns: &[(Turn, Score)], margin: i32, rng: &mut Rng) -> Option<(Turn, i32)> {
    let &(best_turn, best) = turns.iter().max_by_key(|(_, score)| *score)?;
    let Score::Centipawns(best) = best else { return Some((best_turn, 0)) };
    let near = turns.iter().filter_map(|&(turn, score)| match score {
        Score::Centipawns(score) if best - score < margin => Some((turn, best - score)),
        _ => None,
    });
    let mut roll = rng.i32(0..near.clone().map(|(_, loss)| margin - loss).sum::<i32>().max(1));
    near.into_iter().find(|(_, loss)| {
        roll -= margin - loss;
        roll < 0
    })
}
