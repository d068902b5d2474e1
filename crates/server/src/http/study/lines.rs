//! The engine's lines as it finds them: the best moves, the pushes after one move, or the threat.

use std::{sync::Arc, time::Duration};

use avalanche_engine::{Distinct, Limits, Report};
use avalanche_rules::Game;
use axum::{extract::State, response::Response};

use super::game_for_engine;
use crate::{
    api::{EngineLine, LinesQuery, Thought},
    error::{ApiError, ApiResult},
    http::{App, Client, GameBody, JsonBody},
    view,
};

/// A search holds a thread that others may be waiting for.
const USUAL_TIME: Duration = Duration::from_secs(15);
const DEEPER_TIME: Duration = Duration::from_secs(120);
const MOST_MOVES: usize = 5;
const MOST_PUSHES: usize = 8;
const SHOWN_TURNS: usize = 10;
/// The first depths pass too quickly to be read.
const FIRST_SHOWN_DEPTH: u32 = 3;

pub async fn lines(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(mut query): GameBody<LinesQuery>,
) -> ApiResult<Response> {
    let game = game_for_engine(&app, &client, std::mem::take(&mut query.line)).await?;
    let game = if query.threat == Some(true) { game.position().passed().map(Game::new) } else { Some(game) };
    let limits = game.as_ref().map(|game| limits(game, &query)).transpose()?;
    let job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        let Some((game, limits)) = game.zip(limits) else {
            let notice = "A check or a choice must be answered first, so there is no threat to show.";
            return worker.send(Thought { done: true, notice: Some(notice.into()), ..Thought::default() });
        };
        let report = engine.search(&game, &limits, &worker.control, |report| {
            if report.depth >= FIRST_SHOWN_DEPTH {
                worker.send(thought(&game, report));
            }
        });
        worker.send(Thought { done: true, ..thought(&game, &report) });
    })?;
    Ok(app.stream(job))
}

fn limits(game: &Game, query: &LinesQuery) -> ApiResult<Limits> {
    let mut limits = Limits::default();
    limits.time = Some(if query.deeper == Some(true) { DEEPER_TIME } else { USUAL_TIME });
    match &query.only {
        Some(turns) if turns.len() > MOST_PUSHES => {
            return Err(ApiError::too_large(format!("at most {MOST_PUSHES} pushes can be ranked")));
        }
        Some(turns) if !turns.is_empty() => {
            let turns = turns.iter().map(|turn| game.position().parse_turn(turn));
            limits.turns = turns.collect::<Result<_, _>>().map_err(ApiError::bad_request)?;
            limits.lines = limits.turns.len();
        }
        _ => {
            limits.lines = query.lines.unwrap_or(1).clamp(1, MOST_MOVES);
            limits.distinct = Distinct::Moves;
        }
    }
    Ok(limits)
}

fn thought(game: &Game, report: &Report) -> Thought {
    let lines = report.lines.iter().map(|line| EngineLine {
        standing: view::standing(game.position(), line.score),
        turns: view::line(game, &line.turns[..line.turns.len().min(SHOWN_TURNS)]),
    });
    Thought { depth: report.depth, lines: lines.collect(), ..Thought::default() }
}
