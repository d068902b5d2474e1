//! The line of play that the engine is asked about.

use avalanche_rules::Game;

use crate::{Error, Result};

requests! {
    pub struct StudiedLine {
        pub variant: String,
        pub fen: String,
        pub turns: Vec<String>,
        /// The id of the game that it comes from.
        pub game: Option<String>,
    }
}

pub(super) fn expect_in_play(game: &Game) -> Result<()> {
    game.outcome()
        .map_or(Ok(()), |outcome| Err(Error::invalid(format!("the game is already over: {outcome}"))))
}
