//! The right to ask the engine, and a stream of its answers.

use std::{collections::HashSet, sync::Arc, time::Duration};

use avalanche_rules::{Game, Position};
use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;

use super::{App, Client};
use crate::{
    error::{ApiError, ApiResult},
    pool::Job,
    table::Denial,
};

/// Earlier positions belong to openings, which anyone may study.
const FIRST_PLY_OF_ONES_OWN: usize = 6;
/// After this long an empty line tells the page, and any proxy, that the connection is alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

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
        let app = Arc::clone(self);
        let lines = lines_of(job).take_until(async move { app.stopping().await });
        let unbuffered = (header::HeaderName::from_static("x-accel-buffering"), "no");
        ([(header::CONTENT_TYPE, "application/x-ndjson"), unbuffered], Body::from_stream(lines))
            .into_response()
    }
}

fn lines_of<T: Serialize>(job: Job<T>) -> impl Stream<Item = serde_json::Result<String>> {
    stream::unfold(job, async |mut job| {
        let line = match tokio::time::timeout(LONGEST_SILENCE, job.next()).await {
            Ok(result) => serde_json::to_string(&result?),
            Err(_) => Ok(String::new()),
        };
        Some((line.map(|line| line + "\n"), job))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{pool::Pool, queue::NO_ADDRESS};

    #[tokio::test]
    async fn a_silent_job_sends_empty_lines() {
        let (release, released) = std::sync::mpsc::channel();
        let job = Pool::new().study.run(NO_ADDRESS, move |_, worker| worker.send(released.recv().ok()));
        let mut lines = std::pin::pin!(lines_of(job).map(Result::unwrap));
        assert_eq!(lines.next().await.unwrap(), "\n");
        release.send(7).unwrap();
        assert_eq!(lines.collect::<String>().await.trim_start(), "7\n");
    }
}
