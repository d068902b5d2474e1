//! The right to ask the engine, and a stream of its answers.

use std::{collections::HashSet, sync::Arc};

use avalanche_rules::{Game, Position};
use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde::Serialize;

use super::{App, Client};
use crate::{
    error::{ApiError, ApiResult},
    pool::Job,
    table::Denial,
};

/// Earlier positions belong to openings, which anyone may study.
const FIRST_PLY_OF_ONES_OWN: usize = 6;

impl App {
    /// Fails with 409 if the game with this `id` is still being played between friends, or if `line`
    /// passes through the present position of such a game of the client's.
    pub async fn expect_engine_on(&self, client: &Client, id: Option<&str>, line: &Game) -> ApiResult<()> {
        if let Some(id) = id
            && let Ok(room) = self.hub.room(id).await
            && room.table().is_ok_and(|table| table.is_engine_off())
        {
            return Err(Denial::EngineOff.into());
        }
        let in_play = self.hub.store.positions_in_play(client.visitor()).await?;
        let boards: HashSet<&str> = in_play
            .iter()
            .filter(|(_, ply)| *ply >= FIRST_PLY_OF_ONES_OWN)
            .filter_map(|(fen, _)| fen.split(' ').next())
            .collect();
        let is_in_play = |position: &Position| boards.contains(position.board().to_string().as_str());
        if !boards.is_empty() && line.positions().iter().any(is_in_play) {
            return Err(ApiError::conflict(
                "the engine is off for this position until your game with a friend ends",
            ));
        }
        Ok(())
    }

    /// Answers with a line of JSON for each result. The job is cancelled when its client hangs up.
    pub fn stream<T: Serialize + Send + 'static>(self: &Arc<App>, job: Job<T>) -> Response {
        let lines = stream::unfold((Arc::clone(self), job), async |(app, mut job)| {
            let result = tokio::select! {
                result = job.next() => result?,
                () = app.stopping() => return None,
            };
            Some((serde_json::to_string(&result).map(|json| json + "\n"), (app, job)))
        });
        let unbuffered = (header::HeaderName::from_static("x-accel-buffering"), "no");
        ([(header::CONTENT_TYPE, "application/x-ndjson"), unbuffered], Body::from_stream(lines))
            .into_response()
    }
}
