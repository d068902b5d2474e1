//! The opening book of the four fixed starts: the engine's scores, and the results of its games against
//! itself. Its contents may change with any release.

#[allow(missing_docs, reason = "partly public only through `raw`")]
pub(crate) mod file;
pub(crate) mod shipped;
pub(crate) mod variety;

use avalanche_engine::Level;
use avalanche_rules::{Position, Turn};
use fastrand::Rng;

pub use self::file::BookTurn;
use self::{shipped::shipped, variety::near_best};

/// The book's turns in a position, however it was reached: those with a score, best first, and then the
/// others, most played first. The 960 variants have none.
///
/// The book was made with en passant. A variant without it gets the same scores and games, less the turns
/// that would allow that capture.
pub fn turns(position: &Position) -> Vec<BookTurn> {
    shipped().map_or_else(Vec::new, |book| book.turns(position))
}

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
