//! The routes of challenges, and the lobby that lists them.

use avalanche_app::club::{Challenge, Challenges, Lobby, NewChallenge};
use axum::{Json, extract::Path, http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};

use super::{
    call::Call,
    extract::{InSession, JsonBody},
};
use crate::{
    error::{ApiError, ApiResult},
    secret::new_id,
    store::StoredChallenge,
    time::wall_clock,
};

pub async fn create(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewChallenge>,
) -> ApiResult<impl IntoResponse> {
    let (id, maker, terms, mut target) = (new_id(), session.account, new.terms()?, None);
    if let Some(name) = &new.to {
        let account = call.store().account_named(name).await?;
        if account.id == maker.id {
            return Err(ApiError::bad_request("you cannot challenge yourself"));
        }
        target = Some((account.id, account.name));
    }
    call.quotas().challenges(maker.id, 1)?;
    call.hub()
        .challenge(StoredChallenge { id: id.clone(), maker, target, terms, created: wall_clock() })
        .await?;
    Ok((StatusCode::CREATED, Json(json!({ "id": id }))))
}

pub async fn list(call: Call) -> ApiResult<Json<Challenges>> {
    let invitations = call.store().invitations(call.client.account()).await?;
    Ok(Json(Challenges { challenges: visible(&call).await?, invitations }))
}

pub async fn accept(
    call: Call,
    InSession(session): InSession,
    Path(id): Path<String>,
) -> ApiResult<Json<Value>> {
    let challenge = call.store().challenge(id).await?;
    call.quotas().new_game(&call.client)?;
    Ok(Json(json!({ "game": call.hub().accept(challenge, session.account).await? })))
}

pub async fn remove(
    call: Call,
    InSession(session): InSession,
    Path(id): Path<String>,
) -> ApiResult<Json<Value>> {
    call.hub().drop_challenge(call.store().challenge(id).await?, session.account.id).await?;
    Ok(Json(json!({})))
}

pub async fn lobby(call: Call) -> ApiResult<Json<Lobby>> {
    let players = call.store().lobby_players(call.hub().feeds.online()).await?;
    let (challenges, games) = (visible(&call).await?, call.store().lobby_games().await?);
    Ok(Json(Lobby {
        challenges,
        players: players.iter().map(|account| call.player(account)).collect(),
        games,
    }))
}

async fn visible(call: &Call) -> ApiResult<Vec<Challenge>> {
    let (viewer, mut challenges) = (call.client.account(), Vec::new());
    if let Some(account) = viewer {
        challenges = call.store().own_challenges(account).await?;
    }
    challenges.extend(call.store().open_challenges(viewer).await?);
    Ok(call.hub().describe(challenges))
}
