//! Turns positions and tables into what the API sends.

mod ending;
mod frame;
mod game;
mod line;
mod options;
mod tree;

use avalanche_rules::{Game, Position, Variant};
pub use frame::{played, read_turn};
pub use game::{game_view, legal_turns, record_of, result_text, screen};
pub use line::{line, reached, standing};
pub use options::position_view;
pub use tree::{tags_of, tree_of};

use crate::{
    api::PositionQuery,
    error::{ApiError, ApiResult},
};

pub fn read_variant(name: Option<&str>) -> ApiResult<Variant> {
    name.map_or(Ok(Variant::STANDARD), str::parse).map_err(ApiError::bad_request)
}

pub fn read_position(variant: Option<&str>, fen: Option<&str>) -> ApiResult<Position> {
    let variant = read_variant(variant)?;
    fen.map_or(Ok(Position::start(variant)), |fen| Position::from_fen(fen, variant))
        .map_err(ApiError::bad_request)
}

impl PositionQuery {
    /// The length of its turns, to which the work of playing them is in proportion.
    pub fn bytes(&self) -> usize {
        self.turns.iter().flatten().map(|turn| turn.len() + 1).sum()
    }

    pub fn game(&self) -> ApiResult<Game> {
        let mut game = Game::new(read_position(self.variant.as_deref(), self.fen.as_deref())?);
        game.play_line(&self.turns.as_deref().unwrap_or_default().join(" "))
            .map_err(ApiError::bad_request)?;
        Ok(game)
    }
}
