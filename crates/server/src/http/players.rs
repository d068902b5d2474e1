//! Other players: their profiles and ranks, and blocking or reporting them.

use avalanche_app::{
    club::{Leaderboard, NewReport, PlayedGames, PlayerView, Profile},
    text,
};
use axum::{
    Json,
    extract::{Path, Query},
    http::{Method, StatusCode},
};
use serde::Deserialize;

use super::{
    call::Call,
    extract::{InSession, JsonBody},
};
use crate::{
    account::Session,
    error::{ApiError, ApiResult},
    hub::News,
    time::wall_clock,
};

#[derive(Deserialize)]
pub struct Page {
    before: Option<i64>,
}

pub async fn player(call: Call, Path(name): Path<String>) -> ApiResult<Json<PlayerView>> {
    Ok(Json(call.player(&call.store().account_named(&name).await?)))
}

pub async fn profile(call: Call, Path(name): Path<String>) -> ApiResult<Json<Profile>> {
    let store = call.store();
    let account = store.account_named(&name).await?;
    let (player, mut history) = (call.player(&account), store.rating_history(account.id).await?);
    // It differs where the host has undone results since the last game.
    if history.last().is_some_and(|&(_, rating)| rating != player.rating.value) {
        history.push((wall_clock(), player.rating.value));
    }
    Ok(Json(Profile {
        player,
        vacation_until: store.on_the_calendar(account.away_until),
        history,
        playing: store.playing(&account).await?,
        played: store.played(account.id, None).await?,
    }))
}

pub async fn games(
    call: Call,
    Path(name): Path<String>,
    Query(page): Query<Page>,
) -> ApiResult<Json<PlayedGames>> {
    Ok(Json(call.store().played(call.store().account_named(&name).await?.id, page.before).await?))
}

pub async fn leaderboard(call: Call) -> ApiResult<Json<Leaderboard>> {
    let [established, provisional, bots] = call
        .store()
        .leaders()
        .await?
        .map(|accounts| accounts.iter().map(|account| call.player(account)).collect());
    Ok(Json(Leaderboard { established, provisional, bots }))
}

/// `PUT` blocks, and `DELETE` lifts the block.
pub async fn block(
    call: Call,
    method: Method,
    InSession(session): InSession,
    Path(name): Path<String>,
) -> ApiResult<StatusCode> {
    let other = another(&call, &session, &name).await?;
    call.store().set_block(session.account.id, other, method == Method::PUT).await?;
    call.hub().feeds.tell([session.account.id, other], &News::Challenges);
    Ok(StatusCode::NO_CONTENT)
}

pub async fn report(
    call: Call,
    InSession(session): InSession,
    Path(name): Path<String>,
    JsonBody(report): JsonBody<NewReport>,
) -> ApiResult<StatusCode> {
    let (other, text) = (another(&call, &session, &name).await?, text::message(&report.text)?);
    call.quotas().report(session.account.id)?;
    call.store().add_report(session.account.id, other, text).await?;
    tracing::warn!("a player has been reported: see `avalanche-chess host reports`");
    Ok(StatusCode::NO_CONTENT)
}

async fn another(call: &Call, session: &Session, name: &str) -> ApiResult<u64> {
    let other = call.store().account_named(name).await?.id;
    (other != session.account.id)
        .then_some(other)
        .ok_or_else(|| ApiError::bad_request("that is your own account"))
}
