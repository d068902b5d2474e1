//! The ways to reach a player, and the links that are mailed to them.

use avalanche_app::club::{Confirmation, MailSwitch, NewEmail, NewSubscription, Reset, ResetRequest};
use axum::{Json, extract::Path, http::StatusCode};

use super::{
    call::Call,
    extract::{InSession, JsonBody},
};
use crate::{
    courier::{checked_address, checked_subscription},
    error::{ApiError, ApiResult},
    hub::News,
    name::Name,
    secret::TokenHash,
};

const DONE: StatusCode = StatusCode::NO_CONTENT;

/// Any number of accounts may share an address, so that no answer tells whether it is known.
pub async fn set_email(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewEmail>,
) -> ApiResult<StatusCode> {
    let account = session.account;
    let email = new.email.as_deref().map(checked_address).transpose()?;
    call.expect_password(&account, &new.password).await?;
    if let Some(email) = &email {
        expect_mail(&call)?;
        call.quotas().link_mail(&call.client, &format!("account {}", account.id))?;
        call.quotas().link_mail(&call.client, &format!("address {}", email.to_lowercase()))?;
    }
    Ok(call.store().set_email(account.id, account.name, email).await.map(|()| DONE)?)
}

pub async fn confirm_email(call: Call, JsonBody(link): JsonBody<Confirmation>) -> ApiResult<StatusCode> {
    call.store().confirm_email(TokenHash::of(&link.token)).await?.then_some(DONE).ok_or_else(dead_link)
}

pub async fn switch_mail(
    call: Call,
    InSession(session): InSession,
    JsonBody(switch): JsonBody<MailSwitch>,
) -> ApiResult<StatusCode> {
    let is_confirmed = call.store().switch_mail(session.account.id, switch.on).await?;
    is_confirmed.then_some(DONE).ok_or_else(|| ApiError::conflict("you have no confirmed address"))
}

/// A mail reader may post here unattended (RFC 8058). Opening the link only shows the page, which asks.
pub async fn stop_mail(call: Call, Path(key): Path<String>) -> ApiResult<StatusCode> {
    let gone = || ApiError::not_found("no mail goes to that address from this account any more");
    call.store().stop_mail(key).await?.then_some(DONE).ok_or_else(gone)
}

/// The answer is the same whether or not anyone has that name or address.
pub async fn ask_for_reset(call: Call, JsonBody(request): JsonBody<ResetRequest>) -> ApiResult<StatusCode> {
    expect_mail(&call)?;
    let who: String = request.who.trim().chars().take(254).collect();
    call.quotas().link_mail(&call.client, &format!("reset {}", Name::typed(&who).folded()))?;
    Ok(call.store().ask_for_reset(who).await.map(|()| DONE)?)
}

/// Ends every session. It gives the account's name, which its owner may have forgotten too.
pub async fn reset(call: Call, JsonBody(reset): JsonBody<Reset>) -> ApiResult<Json<String>> {
    let token = TokenHash::of(&reset.token);
    call.store().is_reset_link(token).await?.then_some(()).ok_or_else(dead_link)?;
    let hash = call.shared.passwords.hash(call.client.address, &reset.new_password).await?;
    let id = call.store().reset_password(token, hash).await?.ok_or_else(dead_link)?;
    call.hub().feeds.tell([id], &News::Sessions);
    let account = call.store().account(id).await?.ok_or_else(dead_link)?;
    call.quotas().forgive_guesses(&account.name);
    Ok(Json(account.name))
}

pub async fn subscribe(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewSubscription>,
) -> ApiResult<StatusCode> {
    Ok(call.store().subscribe(session.id, Some(checked_subscription(new)?)).await.map(|()| DONE)?)
}

pub async fn unsubscribe(call: Call, InSession(session): InSession) -> ApiResult<StatusCode> {
    Ok(call.store().subscribe(session.id, None).await.map(|()| DONE)?)
}

fn expect_mail(call: &Call) -> ApiResult<()> {
    call.shared
        .sends_mail
        .then_some(())
        .ok_or_else(|| ApiError::conflict("this club sends no mail: ask its host"))
}

fn dead_link() -> ApiError {
    ApiError::not_found("this link has expired or has been used")
}
