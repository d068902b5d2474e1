//! The public routes that make and change games.

use avalanche_app::{
    hosting::{Join, Messages, NewMessage, Seated},
    live::{Command, GameView, LegalTurns, NewGame, NewTurn},
    text,
};
use axum::{
    Json,
    http::{StatusCode, header},
    response::IntoResponse,
};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    call::Call,
    extract::{InRoom, InSeat, JsonBody},
};
use crate::{
    error::{ApiError, ApiResult},
    hosted::{Holder, HostedGame},
    secret::new_id,
    time::wall_clock,
};

pub const PGN: &str = "application/x-chess-pgn; charset=utf-8";

pub async fn health(call: Call) -> ApiResult<Json<Value>> {
    if !call.store().is_healthy() {
        call.store().heartbeat().await?;
    }
    Ok(Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") })))
}

pub async fn create(call: Call, JsonBody(request): JsonBody<NewGame>) -> ApiResult<impl IntoResponse> {
    let (id, key) = (new_id(), call.client.new_key());
    let (mut live, color) = request.open(id.clone(), wall_clock(), &mut Rng::new())?;
    if let Some(session) = call.client.session().filter(|_| !live.policy.one_screen) {
        live.seat_member(color, session.account.member());
    }
    if live.engine().is_some() {
        call.expect_engine_on(None, &live.game).await?;
    }
    if live.is_adaptive() {
        live.adapt_after(&call.store().adaptive_games(call.client.asker()).await?);
    }
    let ticket = call.engine_ticket(live.is_engines_turn())?;
    call.quotas().new_game(&call.client)?;
    call.hub().create(HostedGame { live, holders: vec![Holder { color, key }] }, ticket).await?;
    Ok((StatusCode::CREATED, Json(Seated { id, token: call.client.token(&key), color: color.into() })))
}

pub async fn join(
    call: Call,
    InRoom(room): InRoom,
    JsonBody(join): JsonBody<Join>,
) -> ApiResult<Json<Seated>> {
    let (key, name) = (call.client.new_key(), text::name(join.name.as_deref())?);
    let member = call.client.session().map(|session| session.account.member());
    let game = call.hub().update(&room, None, move |game, now| game.join(key, name, member, now)).await?;
    let holder = game.holders.iter().find(|holder| holder.key == key).ok_or_else(ApiError::interrupted)?;
    Ok(Json(Seated { id: room.id.clone(), color: holder.color.into(), token: call.client.token(&key) }))
}

pub async fn play(
    call: Call,
    InSeat { room, seat, .. }: InSeat,
    JsonBody(turn): JsonBody<NewTurn>,
) -> ApiResult<Json<GameView>> {
    let live = &room.game()?.live;
    let ticket = call.engine_ticket(live.engine().is_some() && !live.has_played(seat, &turn))?;
    call.apply(&room, ticket, Command::Play { seat, turn }).await
}

pub async fn resign(call: Call, InSeat { room, seat, .. }: InSeat) -> ApiResult<Json<GameView>> {
    call.apply(&room, None, Command::Resign { seat }).await
}

pub async fn abort(call: Call, InSeat { room, .. }: InSeat) -> ApiResult<Json<GameView>> {
    call.apply(&room, None, Command::Abort).await
}

pub async fn messages(InSeat { room, .. }: InSeat) -> Json<Messages> {
    Json(Messages { messages: room.state().messages.to_vec() })
}

pub async fn say(
    call: Call,
    seated: InSeat,
    JsonBody(new): JsonBody<NewMessage>,
) -> ApiResult<Json<Messages>> {
    let text = text::message(&new.text)?;
    call.quotas().message_or_offer(&seated.room.id, seated.seat)?;
    call.expect_on_terms(&seated.room.game()?.live).await?;
    call.hub().say(&seated.room, seated.seat, text).await?;
    Ok(messages(seated).await)
}

pub async fn pgn(InRoom(room): InRoom) -> ApiResult<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, PGN)], room.game()?.live.record().to_string()))
}

pub async fn legal_turns(InRoom(room): InRoom) -> ApiResult<Json<LegalTurns>> {
    Ok(Json(room.game()?.live.legal_turns()))
}
