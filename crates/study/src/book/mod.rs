//! The opening book of the four fixed starts: the engine's scores, and the results of its games against
//! itself. Its contents may change with any release.

#[allow(missing_docs, reason = "public only through `raw`")]
pub(crate) mod file;
pub(crate) mod variety;

use std::sync::LazyLock;

use avalanche_engine::Score;
use avalanche_rules::{Position, Turn};

use self::file::Book;
pub use self::variety::pick;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::from_bytes(include_bytes!("book.bin")).expect("the tests read the shipped book"));

/// What the book knows of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
