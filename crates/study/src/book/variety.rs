//! Varies the openings that the engine plays.

use avalanche_engine::Score;
use avalanche_rules::Turn;
use fastrand::Rng;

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
