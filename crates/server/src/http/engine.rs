//! The right to ask the engine, and its answers.

use std::{collections::HashSet, time::Duration};

use avalanche_app::{Task, live::Denial};
use avalanche_rules::{Game, Position};
use axum::response::Response;
use futures_util::{Stream, stream};
use serde::Serialize;

use super::call::Call;
use crate::{
    error::{ApiError, ApiResult},
    pool::{Job, Lane},
    rate_limit::Ticket,
};

/// Earlier positions belong to openings, which anyone may study.
const FIRST_PLY_OF_ONES_OWN: usize = 6;
/// After this long an empty line tells the page, and any proxy, that the connection is alive.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

impl Call {
    /// Fails with 409 if the game with this `id` is still being played between friends, or if `line`
    /// passes through the present position of such a game of the client's.
    pub async fn expect_engine_on(&self, id: Option<&str>, line: &Game) -> ApiResult<()> {
        if let Some(id) = id
            && let Ok(room) = self.hub().room(id).await
            && room.game().is_ok_and(|game| game.live.is_engine_off())
        {
            return Err(Denial::EngineOff.into());
        }
        let in_play = self.store().positions_in_play(self.client.visitor()).await?;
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

    /// What would make the engine think is refused beforehand if the engine has no room for it.
    pub fn engine_ticket(&self, is_needed: bool) -> ApiResult<Option<Ticket>> {
        is_needed.then(|| self.hub().pool.play.places.reserve(self.client.address)).transpose()
    }

    /// Runs a task that has one answer. It is cancelled when its client hangs up.
    pub async fn think<T: Send + 'static>(&self, lane: &Lane, task: Task<T>) -> ApiResult<T> {
        lane.submit(self.client.address, self.hub().work(task, Some))?.answer().await
    }

    /// The same, with a line of JSON for each answer. The engine's thread writes it, since it can be long.
    pub fn stream<T: Serialize + 'static>(&self, task: Task<T>) -> ApiResult<Response> {
        let work = self.hub().work(task, |answer| serde_json::to_string(&answer.ok()?).ok());
        Ok(self.ndjson(lines_of(self.hub().pool.study.submit(self.client.address, work)?)))
    }
}

fn lines_of(job: Job<String>) -> impl Stream<Item = String> {
    stream::unfold(job, async |mut job| {
        let line = tokio::time::timeout(LONGEST_SILENCE, job.next()).await.unwrap_or(Some(String::new()))?;
        Some((line + "\n", job))
    })
}

#[cfg(test)]
mod tests {
    use futures_util::StreamExt;

    use super::*;
    use crate::{pool::Pool, queue::NO_ADDRESS};

    #[tokio::test]
    async fn a_silent_job_sends_empty_lines() {
        let (release, released) = std::sync::mpsc::channel();
        let job =
            Pool::new().study.run(NO_ADDRESS, move |_, reporter| reporter.send(released.recv().unwrap()));
        let mut lines = std::pin::pin!(lines_of(job));
        assert_eq!(lines.next().await.unwrap(), "\n");
        release.send("7".into()).unwrap();
        assert_eq!(lines.collect::<String>().await.trim_start(), "7\n");
    }
}
