//! The routes of the puzzles.

use avalanche_app::puzzles::{
    self, PuzzleAnswer, PuzzleProgress, PuzzleRequest, PuzzleResult, PuzzleTheme, PuzzleTurns, PuzzleView,
};
use axum::{
    Json,
    extract::{Path, Query},
};

use super::{call::Call, extract::JsonBody};
use crate::error::ApiResult;

pub async fn next(call: Call, Query(request): Query<PuzzleRequest>) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(puzzles::next(&request, &results(&call).await?, fastrand::u64(..))?))
}

pub async fn progress(call: Call) -> ApiResult<Json<PuzzleProgress>> {
    Ok(Json(puzzles::progress(&results(&call).await?)))
}

pub async fn themes(call: Call) -> ApiResult<Json<Vec<PuzzleTheme>>> {
    Ok(Json(puzzles::themes(&results(&call).await?)))
}

pub async fn open(call: Call, Path(id): Path<String>) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(puzzles::describe(puzzles::find(&id)?, &results(&call).await?)))
}

/// Proves on the engine's pool, and answers once the result is on disk.
pub async fn attempt(
    call: Call,
    Path((id, ask)): Path<(String, puzzles::Ask)>,
    JsonBody(turns): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    let puzzle = puzzles::find(&id)?;
    let proved = call.think(&call.hub().pool.play, puzzles::attempt(puzzle, ask, turns)?).await?;
    let results = match proved.attempted {
        Some(attempted) => {
            call.quotas().puzzle_result(&call.client)?;
            let decide =
                move |results: &[_]| Vec::from_iter(puzzles::result_after(results, puzzle, attempted));
            call.store().add_puzzle_results(call.client.visitor(), decide).await?
        }
        None => results(&call).await?,
    };
    Ok(Json(proved.answer(puzzle, &results)))
}

pub async fn back_up(call: Call) -> ApiResult<Json<Vec<PuzzleResult>>> {
    results(&call).await.map(Json)
}

/// A piece of a backup's results. It is small, since turns wait behind it.
#[derive(serde::Deserialize)]
pub struct Piece {
    results: Vec<PuzzleResult>,
}

/// Answers how many of them were new.
pub async fn restore(
    call: Call,
    JsonBody(Piece { results: backup }): JsonBody<Piece>,
) -> ApiResult<Json<usize>> {
    backup.iter().try_for_each(|_| call.quotas().puzzle_result(&call.client))?;
    let (before, decide) =
        (results(&call).await?.len(), move |results: &[_]| puzzles::restored(results, &backup));
    Ok(Json(call.store().add_puzzle_results(call.client.visitor(), decide).await?.len() - before))
}

async fn results(call: &Call) -> ApiResult<Vec<PuzzleResult>> {
    Ok(call.store().puzzle_results(call.client.asker()).await?)
}
