//! Signing up, in and out.

use avalanche_app::club::{Credentials, NewAccount, SessionView};
use axum::{
    Json,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use serde_json::json;

use super::{
    call::Call,
    extract::{InSession, JsonBody},
    identity::{SESSION_COOKIE, set_cookie},
};
use crate::{
    account::{Account, AccountState},
    error::{ApiError, ApiResult},
    hub::News,
    name::Name,
    secret::{TokenHash, new_session_token},
};

const AGENT_CHARACTERS: usize = 300;

pub async fn sign_up(
    call: Call,
    headers: HeaderMap,
    JsonBody(new): JsonBody<NewAccount>,
) -> ApiResult<impl IntoResponse> {
    if !call.shared.takes_sign_ups {
        return Err(ApiError::forbidden("this club takes no sign-ups: ask its host for an account"));
    }
    let name = Name::checked(&new.name)?;
    call.store().expect_free(name.clone()).await?;
    let charge = call.quotas().sign_up(&call.client)?;
    let hash = call.shared.passwords.hash(call.client.address, &new.password).await?;
    let account = call.store().add_account(name, hash.clone(), new.bot.unwrap_or(false)).await?;
    charge.keep();
    tracing::info!(account = account.id, "new account");
    Ok((StatusCode::CREATED, begin(&call, &headers, account, hash).await?))
}

pub async fn sign_in(
    call: Call,
    headers: HeaderMap,
    JsonBody(given): JsonBody<Credentials>,
) -> ApiResult<impl IntoResponse> {
    if given.name.contains('@') {
        return Err(ApiError::unauthorized("sign in with your name, not your e-mail address"));
    }
    let (account, hash) =
        call.check_password(&given.name, &given.password).await?.ok_or_else(wrong_credentials)?;
    if account.state != AccountState::Open {
        return Err(ApiError::forbidden("the host has closed this account"));
    }
    begin(&call, &headers, account, hash).await
}

pub async fn sign_out(call: Call, InSession(session): InSession) -> ApiResult<impl IntoResponse> {
    let _ = end(call.clone(), Path(session.id as i64), InSession(session)).await?;
    Ok((set_cookie(SESSION_COOKIE, "", call.client.is_secure), Json(json!({}))))
}

pub async fn list(call: Call, InSession(session): InSession) -> ApiResult<Json<Vec<SessionView>>> {
    Ok(Json(call.store().sessions(session.account.id, session.id).await?))
}

pub async fn end(call: Call, Path(id): Path<i64>, InSession(session): InSession) -> ApiResult<StatusCode> {
    if !call.store().end_session(session.account.id, id).await? {
        return Err(ApiError::not_found("you have no such session"));
    }
    call.hub().feeds.tell([session.account.id], &News::Sessions);
    Ok(StatusCode::NO_CONTENT)
}

async fn begin(
    call: &Call,
    headers: &HeaderMap,
    account: Account,
    hash: String,
) -> ApiResult<impl IntoResponse + use<>> {
    let agent = headers.get(header::USER_AGENT).and_then(|agent| agent.to_str().ok()).unwrap_or_default();
    let (token, agent) = (new_session_token(), agent.chars().take(AGENT_CHARACTERS).collect());
    if !call.store().begin_session((account.id, hash), TokenHash::of(&token), agent).await? {
        return Err(wrong_credentials());
    }
    let answer = json!({ "token": token, "name": account.name, "bot": account.is_bot });
    if call.client.has_cookie {
        call.hub().adopt(call.client.cookie.visitor(), account).await?;
    }
    Ok((set_cookie(SESSION_COOKIE, &token, call.client.is_secure), Json(answer)))
}

fn wrong_credentials() -> ApiError {
    ApiError::unauthorized("the name or the password is wrong")
}
