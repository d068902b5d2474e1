//! The routes of the analysis board. docs/study.md lists its limits.

pub mod book;
pub mod file;
pub mod lines;
pub mod position;
pub mod review;
pub mod solve;
pub mod tree;

use avalanche_rules::Game;

use super::{App, Client};
use crate::{
    api::{PositionQuery, StudiedLine},
    error::{ApiError, ApiResult},
};

/// The line as a game, if the engine may be asked about it.
async fn game_for_engine(app: &App, client: &Client, line: StudiedLine) -> ApiResult<Game> {
    let query = PositionQuery { variant: Some(line.variant), fen: Some(line.fen), turns: Some(line.turns) };
    let game = app.hub.pool.aside_if_large(client.asker(), query.bytes(), move || query.game()).await?;
    app.expect_engine_on(client, line.game.as_deref(), &game).await?;
    Ok(game)
}

fn expect_in_play(game: &Game) -> ApiResult<()> {
    game.outcome()
        .map_or(Ok(()), |outcome| Err(ApiError::bad_request(format!("the game is already over: {outcome}"))))
}
