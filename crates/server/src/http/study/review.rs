//! Reviews a game, and judges another try at one of its mistakes.

use std::sync::Arc;

use avalanche_engine::{Control, Engine, Limits};
use avalanche_records::Record;
use avalanche_rules::{Game, Turn};
use avalanche_study::{Blame, Budget, Judgement, Mark, Review, Reviewer};
use axum::{Json, extract::State, response::Response};

use super::{expect_in_play, game_for_engine};
use crate::{
    api::{
        BlameName, BySide, Finding, MarkName, RetryQuery, RetryVerdict, ReviewEvent, ReviewReport, Standing,
        StudiedLine,
    },
    error::{ApiError, ApiResult},
    http::{App, Client, GameBody, JsonBody},
    view,
};

/// So many turns are reviewed well within the time that a job may take.
const MOST_TURNS: usize = 1_000;
const REFUTATION_NODES: u64 = 50_000;

pub async fn review(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(line): GameBody<StudiedLine>,
) -> ApiResult<Response> {
    if line.turns.len() > MOST_TURNS {
        return Err(ApiError::too_large(format!("a review takes a game of at most {MOST_TURNS} turns")));
    }
    let game = game_for_engine(&app, &client, line).await?;
    let job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        let progress = |done, total| worker.send(ReviewEvent::Progress { done, total });
        if let Ok(review) = Reviewer::new(engine, Budget::default(), &worker.control).review(&game, progress)
        {
            let mut record = Record::from(&game);
            review.annotate(&mut record);
            worker.send(ReviewEvent::Done { report: report(&review), tree: view::tree_of(&record) });
        }
    })?;
    Ok(app.stream(job))
}

pub async fn retry(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(query): GameBody<RetryQuery>,
) -> ApiResult<Json<RetryVerdict>> {
    let game = game_for_engine(&app, &client, query.line).await?;
    expect_in_play(&game)?;
    let turn = game.position().parse_turn(&query.turn).map_err(ApiError::bad_request)?;
    if query.answers.contains(&turn.to_string()) {
        return Ok(Json(RetryVerdict { solved: true, blame: None, refutation: None }));
    }
    let is_repeat = turn.to_string() == query.played;
    let mut job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        worker.send(judge_retry(game, turn, is_repeat, engine, &worker.control));
    })?;
    job.next().await.flatten().map(Json).ok_or_else(ApiError::interrupted)
}

/// Gives nothing if it is stopped.
fn judge_retry(
    mut game: Game,
    turn: Turn,
    is_repeat: bool,
    engine: &mut Engine,
    control: &Control,
) -> Option<RetryVerdict> {
    let judgement = Reviewer::new(engine, Budget::default(), control).judge(&game, turn).ok()?;
    let blame = judgement.mistake.map(|mistake| blame_name(mistake.blame));
    if blame.is_none() && !is_repeat {
        return Some(RetryVerdict { solved: true, blame, refutation: None });
    }
    game.play(turn).ok()?;
    let mut limits = Limits::default();
    limits.nodes = Some(REFUTATION_NODES);
    let reply = engine.search(&game, &limits, control, |_| {}).best();
    Some(RetryVerdict { solved: false, blame, refutation: view::line(&game, reply.as_slice()).pop() })
}

fn report(review: &Review) -> ReviewReport {
    let standings = review.evaluations.iter().map(|evaluation| Standing {
        score: evaluation.score.map(|score| score.to_string()),
        white_points: evaluation.white_points,
    });
    ReviewReport {
        turns: review.judgements.iter().map(|judgement| judgement.turn.to_string()).collect(),
        standings: standings.collect(),
        accuracy: BySide::from_fn(|side| review.accuracy(side)),
        findings: review.judgements.iter().enumerate().filter_map(finding).collect(),
    }
}

fn finding((ply, judgement): (usize, &Judgement)) -> Option<Finding> {
    let mistake = judgement.mistake.as_ref()?;
    let mark = match mistake.mark {
        Mark::Inaccuracy => MarkName::Inaccuracy,
        Mark::Mistake => MarkName::Mistake,
        Mark::Blunder => MarkName::Blunder,
    };
    let answers =
        mistake.better.first().into_iter().chain([&judgement.best]).map(ToString::to_string).collect();
    Some(Finding { ply, mark, blame: blame_name(mistake.blame), advice: mistake.advice.clone(), answers })
}

fn blame_name(blame: Blame) -> BlameName {
    match blame {
        Blame::Choice => BlameName::Choice,
        Blame::Move => BlameName::Move,
        Blame::Push => BlameName::Push,
    }
}
