//! Proves a forced win, and reports what is proved as it goes.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use avalanche_engine::solve::{Key, Problem, Progress, Solution, Solver, Try};
use avalanche_rules::{Position, Turn};
use axum::{extract::State, response::Response};

use super::{expect_in_play, game_for_engine};
use crate::{
    api::{SolveDefence, SolveKey, SolveProgress, SolveQuery, SolveReport, SolveTry, SolveTurn},
    error::{ApiError, ApiResult},
    http::{App, Client, GameBody, JsonBody},
};

/// A proof holds a thread that others may be waiting for.
const TIME: Duration = Duration::from_secs(120);
const REPORT_INTERVAL: Duration = Duration::from_millis(200);
/// Where everything wins, all the defences would be megabytes that nobody reads.
const MOST_EXPLAINED_MOVES: usize = 8;

pub async fn solve(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(query): GameBody<SolveQuery>,
) -> ApiResult<Response> {
    let mut problem = Problem::new(query.moves).map_err(ApiError::bad_request)?;
    let explains = query.explain == Some(true);
    (problem.time, problem.defences, problem.tries) = (Some(TIME), explains, explains);
    let game = game_for_engine(&app, &client, query.line).await?;
    expect_in_play(&game)?;
    let job = app.hub.pool.study.submit(client.address, move |_, worker| {
        let mut last_report = (Instant::now(), None);
        let solution = Solver::new().solve(&game, &problem, &worker.control, |progress| {
            let Progress { moves, done, total, explaining, so_far, .. } = progress;
            // News must not wait, since the next first turn may take all the time that is left.
            let news = Some((moves, explaining, so_far.keys.len().min(2 * MOST_EXPLAINED_MOVES)));
            if news != last_report.1 || last_report.0.elapsed() >= REPORT_INTERVAL {
                let progress = Some(SolveProgress { moves, done, total, explaining });
                worker.send(SolveReport { progress, ..report(game.position(), so_far, false) });
                last_report = (Instant::now(), news);
            }
        });
        worker.send(report(game.position(), &solution, explains));
    })?;
    Ok(app.stream(job))
}

fn report(position: &Position, solution: &Solution, explains: bool) -> SolveReport {
    let group = |(index, keys): (usize, Vec<&Key>)| {
        let describe = |key: &Key| {
            // A key that time did not reach has no defence listed, and yet has some.
            let is_listed =
                explains && index < MOST_EXPLAINED_MOVES && (solution.complete || !key.defences.is_empty());
            let defences = is_listed.then(|| defences(position, key));
            SolveKey { turn: named(position, key.turn), moves: key.moves, defences }
        };
        keys.into_iter().map(describe).collect()
    };
    let tries = if explains { solution.tries_by_move() } else { Vec::new() };
    SolveReport {
        keys: solution.keys_by_move().into_iter().enumerate().map(group).collect(),
        tries: tries.iter().map(|tries| refuted(position, tries)).collect(),
        searched: solution.searched,
        complete: solution.complete,
        progress: None,
    }
}

fn defences(position: &Position, key: &Key) -> Vec<SolveDefence> {
    let next = after(position, key.turn);
    let groups = key.defences_by_move().into_iter().map(|defences| SolveDefence {
        turns: defences.iter().map(|defence| named(&next, defence.turn)).collect(),
        answer: named(&after(&next, defences[0].turn), defences[0].answer),
        moves: defences[0].moves,
    });
    groups.collect()
}

fn refuted(position: &Position, tries: &[&Try]) -> SolveTry {
    let next = after(position, tries[0].turn);
    SolveTry {
        turns: tries.iter().map(|tried| named(position, tried.turn)).collect(),
        refutations: tries[0].refutations.iter().map(|&turn| named(&next, turn)).collect(),
    }
}

fn after(position: &Position, turn: Turn) -> Position {
    position.play(turn).unwrap_or(*position)
}

fn named(position: &Position, turn: Turn) -> SolveTurn {
    let written = position.write_turn(turn).unwrap_or_default();
    SolveTurn { turn: turn.to_string(), written, pushed: turn.push().is_some() }
}
