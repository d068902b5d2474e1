//! The routes of the analysis board. Most of a long answer's work is serialising it, so that is offloaded too.

use std::{mem, sync::Arc};

use avalanche_app::{
    position::{PositionQuery, read_variant},
    study::{
        self, BookPage, DiagramQuery, Legality, LinesQuery, ProblemQuery, ReadQuery, RetryQuery,
        RetryVerdict, ReviewQuery, Sketch, SolveQuery, StudiedLine, TableAnswer,
    },
    view,
};
use avalanche_rules::Game;
use avalanche_web::Diagram;
use axum::{
    Json,
    body::Body,
    extract::Query,
    http::header,
    response::{IntoResponse, Response},
};

use super::{
    call::Call,
    extract::{GameBody, JsonBody, read_body},
};
use crate::{error::ApiResult, limits};

pub async fn read(call: Call, Query(query): Query<ReadQuery>, body: Body) -> ApiResult<Response> {
    let variant = read_variant(query.variant.as_deref())?;
    let file = read_body(body, limits::FILE_BYTES).await?;
    let read = move |file: &[u8]| study::read(file, variant, query.pick);
    call.offload(file.len(), move || Ok(Json(read(&file)?).into_response())).await
}

pub async fn tree(call: Call, JsonBody(sketch): GameBody<Sketch>) -> ApiResult<Response> {
    call.offload(sketch.bytes(), move || Ok(Json(view::tree_of(&sketch.record()?)).into_response())).await
}

pub async fn pgn(call: Call, JsonBody(sketch): GameBody<Sketch>) -> ApiResult<String> {
    call.offload(sketch.bytes(), move || Ok(sketch.record()?.to_string())).await
}

pub async fn legality(JsonBody(query): JsonBody<PositionQuery>) -> ApiResult<Json<Legality>> {
    Ok(Json(study::legality(query)?))
}

pub async fn diagram(Query(query): Query<DiagramQuery>) -> ApiResult<impl IntoResponse> {
    let (game, bottom) = study::diagram(query)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], Diagram::of_game(&game).seen_by(bottom).to_string()))
}

/// The book is the engine's advice, so it is closed wherever the engine is off.
pub async fn book(call: Call, JsonBody(mut line): GameBody<StudiedLine>) -> ApiResult<Json<BookPage>> {
    Ok(Json(study::book(&game_for_engine(&call, &mut line).await?)))
}

pub async fn endings(call: Call, JsonBody(mut line): GameBody<StudiedLine>) -> ApiResult<Json<TableAnswer>> {
    let (game, endings) = (game_for_engine(&call, &mut line).await?, Arc::clone(&call.hub().endings));
    call.offload(0, move || Ok(Json(study::endings(&game, endings.tables())))).await
}

pub async fn small_ending(
    call: Call,
    JsonBody(mut line): GameBody<StudiedLine>,
) -> ApiResult<Json<TableAnswer>> {
    let game = game_for_engine(&call, &mut line).await?;
    call.offload(0, move || Ok(Json(study::small_ending(&game)))).await
}

pub async fn lines(call: Call, JsonBody(mut query): GameBody<LinesQuery>) -> ApiResult<Response> {
    let game = game_for_engine(&call, &mut query.line).await?;
    call.stream(study::lines(&query, game)?)
}

pub async fn solve(call: Call, JsonBody(mut query): GameBody<SolveQuery>) -> ApiResult<Response> {
    let game = game_for_engine(&call, &mut query.line).await?;
    call.stream(study::solve(&query, game)?)
}

pub async fn problem(call: Call, JsonBody(mut query): GameBody<ProblemQuery>) -> ApiResult<Response> {
    let game = game_for_engine(&call, &mut query.line).await?;
    call.stream(study::problem(&query, game)?)
}

pub async fn review(call: Call, JsonBody(mut query): GameBody<ReviewQuery>) -> ApiResult<Response> {
    query.check_length()?;
    let game = game_for_engine(&call, &mut query.line).await?;
    call.stream(study::review(query, game))
}

pub async fn retry(call: Call, JsonBody(mut query): GameBody<RetryQuery>) -> ApiResult<Json<RetryVerdict>> {
    let game = game_for_engine(&call, &mut query.line).await?;
    let Some(task) = study::retry(&query, game)? else { return Ok(Json(study::SOLVED)) };
    call.think(&call.hub().pool.study, task).await.map(Json)
}

/// Takes the line and makes a game of it, if the engine may be asked about it.
async fn game_for_engine(call: &Call, line: &mut StudiedLine) -> ApiResult<Game> {
    let (id, query) = (line.game.take(), PositionQuery::from(mem::take(line)));
    let game = call.offload_if_large(query.bytes(), move || Ok(query.game()?)).await?;
    call.expect_engine_on(id.as_deref(), &game).await?;
    Ok(game)
}
