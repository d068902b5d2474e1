//! Turns positions and tables into what the API sends.

mod ending;
mod frame;
mod game;
mod line;
mod options;
mod tree;

use avalanche_rules::{Game, Position, Role, Turn, TurnError, Variant};
pub use frame::{played, read_turn};
pub use game::{game_view, legal_turns, record_of, result_text, screen, tags_of_table};
pub use line::{line, reached, standing};
pub use options::position_view;
pub use tree::{pairs_of, tree_of, with_line_breaks};

use crate::{
    api::{Begun, PositionQuery, RoleName},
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

impl Begun {
    /// The legal turns that begin with these steps. There is none if no step is made.
    pub fn turns(&self, position: &Position) -> Result<Vec<Turn>, TurnError> {
        if self.choice.is_none() && self.mv.is_none() {
            return Ok(Vec::new());
        }
        let role =
            self.choice.and_then(|name| Role::ALL.into_iter().find(|&role| RoleName::from(role) == name));
        let chosen = role.map_or(Ok(*position), |role| position.choose(role))?;
        let mv = self.mv.as_ref().map(|text| chosen.parse_move(text)).transpose()?;
        let begins = |turn: &Turn| {
            turn.choice().map(|choice| choice.role) == role && mv.is_none_or(|mv| turn.mv() == Some(mv))
        };
        Ok(position.legal_turns().into_iter().filter(begins).collect())
    }
}
