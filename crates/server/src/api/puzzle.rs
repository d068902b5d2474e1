//! The puzzles, and a visitor's progress through them.

use super::{Begun, Reached, Side};

words! {
    /// How the first attempt at a puzzle went. `hinted` is still open, and `helped` was solved after a hint.
    /// The database stores these words too.
    pub enum PuzzleOutcome { Hinted, Solved, Helped, Failed }
}

requests! {
    pub struct PuzzleWish {
        /// The name of a theme, or a length such as `win-in-2`.
        pub theme: Option<String>,
        /// The id of a puzzle that should not come again at once.
        pub after: Option<String>,
    }

    /// The solver's turns and the defences, from the puzzle's position.
    pub struct PuzzleTurns {
        pub turns: Vec<String>,
        /// For a hint or the solution: the steps made since.
        pub begun: Option<Begun>,
    }
}

answers! {
    pub struct PuzzleView {
        pub id: String,
        pub solver: Side,
        pub moves: u32,
        pub rating: i32,
        pub themes: Vec<String>,
        /// The position before the opponent's last turn, and the puzzle's own.
        pub line: Vec<Reached>,
        pub result: Option<PuzzleResult>,
        pub progress: PuzzleProgress,
    }

    pub struct PuzzleResult {
        pub id: String,
        pub outcome: PuzzleOutcome,
        /// What it added to the solver's rating.
        pub change: i32,
    }

    pub struct PuzzleProgress {
        pub rating: i32,
        pub played: usize,
        /// With or without a hint.
        pub solved: usize,
        /// The last few results, the oldest first.
        pub recent: Vec<PuzzleResult>,
    }

    pub struct PuzzleTheme {
        pub name: String,
        pub puzzles: usize,
        pub played: usize,
        pub solved: usize,
        /// The FEN of one of its puzzles.
        pub example: String,
    }

    /// Why a turn is wrong.
    pub struct PuzzleFault {
        /// The same move wins with another push.
        pub right_move: bool,
        /// The turn seems to win too, but not as fast.
        pub wins_later: bool,
    }

    pub struct PuzzleAnswer {
        /// For a turn: it, and its defence or refutation. For a hint: the key. For the solution: all the rest.
        pub line: Vec<Reached>,
        pub fault: Option<PuzzleFault>,
        /// No turn wins with the steps that were begun, so the line starts otherwise.
        pub begun_is_wrong: bool,
        pub result: Option<PuzzleResult>,
        pub progress: PuzzleProgress,
    }
}
