//! The routes of the analysis board. docs/study.md lists its limits.

mod book;
mod file;
mod lines;
mod position;
mod review;
mod solve;
mod tree;

use std::sync::Arc;

use avalanche_rules::Game;
use axum::{
    Router,
    routing::{get, post},
};

use crate::{
    api::{PositionQuery, Reached, StudiedLine},
    error::ApiResult,
    http::{App, Client, JsonBody},
    limits, view,
};

type GameBody<T> = JsonBody<T, { limits::GAME_BODY_BYTES }>;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/internal/study/read", post(file::read))
        .route("/internal/study/tree", post(tree::expand))
        .route("/internal/study/pgn", post(tree::write))
        .route("/internal/study/legality", post(position::legality))
        .route("/internal/study/diagram", get(position::diagram))
        .route("/internal/study/book", post(book::turns))
        .route("/internal/study/lines", post(lines::lines))
        .route("/internal/study/review", post(review::review))
        .route("/internal/study/retry", post(review::retry))
        .route("/internal/study/solve", post(solve::solve))
}

/// The line as a game, if the engine may be asked about it.
async fn game_for_engine(app: &App, client: &Client, line: StudiedLine) -> ApiResult<Game> {
    let query = PositionQuery { variant: Some(line.variant), fen: Some(line.fen), turns: Some(line.turns) };
    let game = app.hub.pool.aside(move || query.game()).await?;
    app.expect_engine_on(client, line.game.as_deref(), &game).await?;
    Ok(game)
}

pub fn reached(game: &Game) -> Reached {
    Reached { frame: view::frame(game, game.turns().len()), ending: view::board_ending(game) }
}
