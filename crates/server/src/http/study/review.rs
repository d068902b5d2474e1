//! Reviews a game, and judges another try at one of its mistakes.

use std::sync::Arc;

use avalanche_engine::{Control, Engine, Limits};
use avalanche_records::Record;
use avalanche_rules::{Game, GameResult, Turn};
use avalanche_study::{Blame, Budget, Judgement, Mark, Review, Reviewer, raw::Retry};
use axum::{Json, extract::State, response::Response};
use serde_json::json;

use super::{expect_in_play, game_for_engine};
use crate::{
    api::{
        BlameName, BySide, DecisiveTurn, Finding, MarkName, RetryQuery, RetryVerdict, ReviewEvent,
        ReviewQuery, ReviewReport, Standing,
    },
    error::{ApiError, ApiResult},
    http::{App, Client, GameBody, JsonBody},
    view,
};

/// With a core to itself, a review of so many turns ends well within the time that a job may take.
const MOST_TURNS: usize = 1_000;
const MOST_TURNS_DEEPER: usize = 200;
const REFUTATION_NODES: u64 = 50_000;

pub async fn review(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(query): GameBody<ReviewQuery>,
) -> ApiResult<Response> {
    let deeper = query.deeper.unwrap_or(false);
    let (budget, most, name) = match deeper {
        true => (Budget::DEEP, MOST_TURNS_DEEPER, "a deeper review"),
        false => (Budget::default(), MOST_TURNS, "a review"),
    };
    if query.line.turns.len() > most {
        return Err(ApiError::too_large(format!("{name} takes a game of at most {most} turns")));
    }
    let game = game_for_engine(&app, &client, query.line).await?;
    let result = game.outcome().map(|outcome| outcome.result());
    let result = result.or(query.result.as_deref().and_then(GameResult::from_text));
    let job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        let progress = |done, total| worker.send(json!(ReviewEvent::Progress { done, total }));
        let mut reviewer = Reviewer::new(engine, budget, &worker.control);
        if let Ok(review) = reviewer.review_with_result(&game, result, progress) {
            let mut record = Record::from(&game);
            review.annotate(&mut record);
            let (report, tree) = (report(&review, result, deeper), view::tree_of(&record));
            // A tree is described as it is serialised, which must not hold up the threads that carry turns.
            worker.send(json!(ReviewEvent::Done { report: Box::new(report), tree }));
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
    let read = |text: &str| game.position().parse_turn(text).map_err(ApiError::bad_request);
    let (advised, best) = (query.answers.first().zip(query.answers.last()))
        .ok_or_else(|| ApiError::bad_request("a retry needs the review's answers"))?;
    let (tried, played) = (read(&query.turn)?, read(&query.played)?);
    let retry = Retry { played, advised: read(advised)?, best: read(best)? };
    if retry.is_answer(tried) {
        return Ok(Json(SOLVED));
    }
    let mut job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        worker.send(judge_retry(game, retry, tried, engine, &worker.control));
    })?;
    job.next().await.flatten().map(Json).ok_or_else(ApiError::interrupted)
}

const SOLVED: RetryVerdict = RetryVerdict { solved: true, blame: None, refutation: None };

/// Gives nothing if it is stopped.
fn judge_retry(
    mut game: Game,
    retry: Retry,
    tried: Turn,
    engine: &mut Engine,
    control: &Control,
) -> Option<RetryVerdict> {
    let Some(blame) = retry.blame(&game, tried, engine, Budget::default(), control).ok()? else {
        return Some(SOLVED);
    };
    game.play(tried).ok()?;
    let mut limits = Limits::default();
    limits.nodes = Some(REFUTATION_NODES);
    let reply = engine.search(&game, &limits, control, |_| {}).best();
    let refutation = view::line(&game, reply.as_slice()).pop();
    Some(RetryVerdict { solved: false, blame: Some(blame_name(blame)), refutation })
}

fn report(review: &Review, result: Option<GameResult>, deeper: bool) -> ReviewReport {
    let standings = review.evaluations.iter().map(|evaluation| Standing {
        score: evaluation.score.map(|score| score.to_string()),
        white_points: evaluation.white_points,
    });
    let decisive = review.decisive.map(|turn| DecisiveTurn {
        ply: turn.ply,
        heading: turn.consequence.heading(review.judgements[turn.ply].side),
        runner_up: turn.runner_up,
        result: view::result_text(result).into(),
    });
    ReviewReport {
        turns: review.judgements.iter().map(|judgement| judgement.turn.to_string()).collect(),
        standings: standings.collect(),
        accuracy: BySide::from_fn(|side| review.accuracy(side)),
        findings: review.judgements.iter().enumerate().filter_map(finding).collect(),
        decisive,
        deeper: Some(deeper),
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
