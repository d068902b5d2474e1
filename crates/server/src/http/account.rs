//! What a player does with their own account.

use avalanche_app::club::{Membership, NewPassword, NewVacation, Password};
use axum::{
    Json,
    body::Body,
    http::{StatusCode, header},
    response::IntoResponse,
};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;

use super::{
    archive::all_pgn,
    call::Call,
    extract::{InSession, JsonBody},
    identity::{SESSION_COOKIE, set_cookie},
};
use crate::{account::AccountState, error::ApiResult, hub::News};

/// The page asks at each visit, which renews its session's cookie.
pub async fn membership(call: Call) -> ApiResult<impl IntoResponse> {
    let (Call { client, shared }, mut account) = (&call, None);
    if let Some(session) = client.session() {
        account = Some(call.store().own_account(session.clone()).await?);
    }
    let in_cookie = client.signed_in.as_ref().filter(|signed_in| signed_in.is_in_cookie);
    let renewal = in_cookie.map(|signed_in| set_cookie(SESSION_COOKIE, &signed_in.token, client.is_secure));
    let (sign_ups, sends_mail, push_key) =
        (shared.takes_sign_ups, shared.sends_mail, shared.pusher.public_key());
    Ok((
        renewal,
        Json(Membership {
            account,
            open_to_others: !shared.site.is_loopback_only(),
            sign_ups,
            sends_mail,
            push_key,
        }),
    ))
}

/// Ends every other session.
pub async fn change_password(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewPassword>,
) -> ApiResult<StatusCode> {
    call.expect_password(&session.account, &new.password).await?;
    let hash = call.shared.passwords.hash(call.client.address, &new.new_password).await?;
    call.store().set_password(session.account.id, hash, Some(session.id)).await?;
    call.hub().feeds.tell([session.account.id], &News::Sessions);
    Ok(StatusCode::NO_CONTENT)
}

pub async fn set_vacation(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewVacation>,
) -> ApiResult<StatusCode> {
    call.hub().set_vacation(session.account.id, new.days).await.map(|()| StatusCode::NO_CONTENT)
}

pub async fn delete(
    call: Call,
    InSession(session): InSession,
    JsonBody(given): JsonBody<Password>,
) -> ApiResult<impl IntoResponse> {
    call.expect_password(&session.account, &given.password).await?;
    call.hub().set_state(session.account.id, AccountState::Deleted).await?;
    tracing::info!(account = session.account.id, "account deleted");
    Ok((set_cookie(SESSION_COOKIE, "", call.client.is_secure), StatusCode::NO_CONTENT))
}

/// One JSON object, whose `pgn` is written as it is read.
pub async fn export(call: Call, InSession(session): InSession) -> ApiResult<impl IntoResponse> {
    let games = all_pgn(call.clone()).await?.map_ok(|pgn| {
        let quoted = json!(pgn).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    });
    let mut head = call.store().export_account(call.client.asker(), session.account.id).await?;
    head.pop();
    let text =
        stream::iter([Ok(head + ",\"pgn\":\"")]).chain(games).chain(stream::iter([Ok("\"}\n".into())]));
    let attachment = (header::CONTENT_DISPOSITION, "attachment; filename=\"avalanche-account.json\"");
    Ok(([(header::CONTENT_TYPE, "application/json"), attachment], Body::from_stream(text)))
}
