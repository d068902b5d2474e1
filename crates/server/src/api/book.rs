//! The opening book, for the explorer.

use super::{Played, Standing};

answers! {
    pub struct BookRow {
        pub played: Played,
        /// Null for a turn that is known only from games.
        pub standing: Option<Standing>,
        pub white_wins: u32,
        pub draws: u32,
        pub black_wins: u32,
    }
}
