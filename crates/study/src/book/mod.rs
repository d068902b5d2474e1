//! The opening book of the four fixed starts: the engine's scores, and the results of its games against
//! itself.
//!
//! ```
//! use avalanche_engine::Level;
//! use avalanche_rules::Position;
//! use avalanche_study::book;
//!
//! let start = Position::default();
//! let turns = book::turns(&start);
//! assert_eq!(turns.len(), start.legal_turns().len());
//! assert!(turns[0].score > turns[100].score);
//!
//! let turn = book::pick(&start, Level::FULL, 7).unwrap();
//! assert!(start.play(turn).is_ok());
//! ```

#[doc(hidden)]
pub mod raw;

use std::sync::LazyLock;

use avalanche_engine::{Level, Score};
use avalanche_rules::{Position, Turn};
use fastrand::Rng;

use self::raw::Book;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::from_bytes(include_bytes!("book.bin")).unwrap_or_default());

/// What the book knows of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookTurn {
    /// A legal turn.
    pub turn: Turn,
    /// Its value for the side that plays it. A turn that is known only from games has none.
    pub score: Option<Score>,
    /// The games with this turn that White won.
    pub white_wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that Black won.
    pub black_wins: u32,
}

impl BookTurn {
    /// The number of games in which the turn was played.
    pub fn games(&self) -> u32 {
        self.white_wins + self.draws + self.black_wins
    }
}

/// The book's turns in a position, however it was reached: those with a score, best first, and then the
/// others, most played first. The 960 variants have none.
///
/// The book was made with en passant. A variant without it gets the same scores and games, less the turns
/// that would allow that capture.
pub fn turns(position: &Position) -> Vec<BookTurn> {
    BOOK.turns(position)
}

/// A turn near the best for the engine to play, if it should play from the book here. The seed decides which.
///
/// A lower level leaves the book sooner and strays further from the best turn, so it never knows a trap that
/// it could not have found.
pub fn pick(position: &Position, level: Level, seed: u64) -> Option<Turn> {
    let (last_move_number, margin) = match level.get() {
        1..=2 => (1, 200),
        3..=4 => (1, 120),
        5 => (2, 80),
        6 => (3, 60),
        7 => (4, 40),
        _ => (u32::MAX, 25),
    };
    if position.move_number() > last_move_number {
        return None;
    }
    let scored: Vec<_> =
        turns(position).iter().filter_map(|entry| Some((entry.turn, entry.score?))).collect();
    raw::near_best(&scored, margin, &mut Rng::with_seed(seed)).map(|(turn, _)| turn)
}
