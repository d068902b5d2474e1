//! Reviews a game, and judges another try at one of its mistakes.

use std::sync::Arc;

use avalanche_records::Record;
use avalanche_study::{Blame, Budget, Judgement, Mark, Review, Reviewer};
use axum::{Json, extract::State, response::Response};

use super::{GameBody, game_for_engine, tree::tree_of};
use crate::{
    api::{
        BlameName, BySide, Finding, MarkName, RetryQuery, RetryVerdict, ReviewEvent, ReviewReport, Standing,
        StudiedLine,
    },
    error::{ApiError, ApiResult},
    http::{App, Client, JsonBody},
};

/// So many turns are reviewed well within the time that a job may take.
const MOST_TURNS: usize = 1_000;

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
            worker.send(ReviewEvent::Done { report: report(&review), tree: tree_of(&record) });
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
    let turn = game.position().parse_turn(&query.turn).map_err(ApiError::bad_request)?;
    if query.answers.contains(&turn.to_string()) {
        return Ok(Json(RetryVerdict { solved: true, blame: None }));
    }
    let mut job = app.hub.pool.study.submit(client.address, move |engine, worker| {
        worker.send(Reviewer::new(engine, Budget::default(), &worker.control).judge(&game, turn));
    })?;
    let judgement = job.next().await.ok_or_else(ApiError::interrupted)?.map_err(ApiError::bad_request)?;
    let blame = judgement.mistake.map(|mistake| blame_name(mistake.blame));
    Ok(Json(RetryVerdict { solved: blame.is_none() && turn.to_string() != query.played, blame }))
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
