//! Turns positions and tables into what the API sends.

mod ending;
mod frame;
mod game;
mod options;

use avalanche_rules::{Game, Position, Variant};
pub use ending::board_ending;
pub use frame::{frame, played, read_turn};
pub use game::{game_view, record_of, result_text, screen};
pub use options::position_view;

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
    pub fn game(&self) -> ApiResult<Game> {
        let mut game = Game::new(read_position(self.variant.as_deref(), self.fen.as_deref())?);
        game.play_line(&self.turns.as_deref().unwrap_or_default().join(" "))
            .map_err(ApiError::bad_request)?;
        Ok(game)
    }
}
