//! Proofs on the analysis board. In each list of turns, they differ only in their push.

use super::StudiedLine;

requests! {
    pub struct SolveQuery {
        pub line: StudiedLine,
        pub moves: u32,
        /// Asks for the defences and the tries too.
        pub explain: Option<bool>,
    }
}

answers! {
    pub struct SolveTurn {
        /// In coordinate form.
        pub turn: String,
        pub written: String,
        pub pushed: bool,
    }

    pub struct SolveKey {
        pub turn: SolveTurn,
        pub moves: u32,
        /// Null where they are not listed.
        pub defences: Option<Vec<SolveDefence>>,
    }

    pub struct SolveDefence {
        pub turns: Vec<SolveTurn>,
        /// It meets them all.
        pub answer: SolveTurn,
        /// The moves that the answer needs, itself included.
        pub moves: u32,
    }

    pub struct SolveTry {
        pub turns: Vec<SolveTurn>,
        pub refutations: Vec<SolveTurn>,
    }

    /// How many of the first turns have been judged for a win in `moves`.
    pub struct SolveProgress {
        pub moves: u32,
        pub done: usize,
        pub total: usize,
        /// Every key is known, and the defences and tries are being listed.
        pub explaining: bool,
    }

    /// What has been proved so far.
    pub struct SolveReport {
        /// The keys, grouped by move.
        pub keys: Vec<Vec<SolveKey>>,
        pub tries: Vec<SolveTry>,
        /// The number of moves up to which every key is listed.
        pub searched: u32,
        pub complete: bool,
        /// Null in the last report.
        pub progress: Option<SolveProgress>,
    }
}
