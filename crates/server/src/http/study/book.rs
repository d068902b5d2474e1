//! The opening book's turns in a position.

use std::sync::Arc;

use avalanche_study::book;
use axum::{Json, extract::State};

use super::game_for_engine;
use crate::{
    api::{BookRow, StudiedLine},
    error::ApiResult,
    http::{App, Client, GameBody, JsonBody},
    view,
};

/// The book is the engine's advice, so it is closed wherever the engine is off.
pub async fn turns(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(line): GameBody<StudiedLine>,
) -> ApiResult<Json<Vec<BookRow>>> {
    let game = game_for_engine(&app, &client, line).await?;
    let position = game.position();
    let turns = if game.outcome().is_none() { book::turns(position) } else { Vec::new() };
    let rows = turns.into_iter().map(|entry| BookRow {
        played: view::played(position, entry.turn),
        standing: entry.score.map(|score| view::standing(position, score)),
        white_wins: entry.white_wins,
        draws: entry.draws,
        black_wins: entry.black_wins,
    });
    Ok(Json(rows.collect()))
}
