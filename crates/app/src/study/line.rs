//! The line of play that the engine is asked about.

use avalanche_rules::Game;

use crate::{Error, Result, position::PositionQuery};

requests! {
    pub struct StudiedLine {
        pub variant: String,
        pub fen: String,
        pub turns: Vec<String>,
        /// The id of the game that it comes from.
        pub game: Option<String>,
    }
}

impl From<StudiedLine> for PositionQuery {
    fn from(StudiedLine { variant, fen, turns, .. }: StudiedLine) -> PositionQuery {
        PositionQuery { variant: Some(variant), fen: Some(fen), turns: Some(turns) }
    }
}

impl StudiedLine {
    pub fn play(&self) -> Result<Game> {
        PositionQuery::from(self.clone()).game()
    }
}

pub(super) fn expect_in_play(game: &Game) -> Result<()> {
    game.outcome()
        .map_or(Ok(()), |outcome| Err(Error::invalid(format!("the game is already over: {outcome}"))))
}
