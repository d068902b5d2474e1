//! The routes that only the page needs in order to play.

use avalanche_app::{
    hosting::{Link, Refusal, ServerInfo},
    live::{Command, Conditionals, Hint, NewConditionals, staircase_after},
    position::{self, Begun, PositionQuery, TypedTurn},
    view::{PositionView, position_view},
};
use axum::{
    Json,
    response::{IntoResponse, Response},
};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{
    call::Call,
    extract::{GameBody, InRoom, InSeat, JsonBody},
};
use crate::error::{ApiError, ApiResult};

pub async fn server(call: Call) -> Json<ServerInfo> {
    Json(ServerInfo::new(call.shared.site.is_loopback_only()))
}

pub async fn adaptive_elo(call: Call) -> ApiResult<Json<u16>> {
    Ok(Json(staircase_after(&call.store().adaptive_games(call.client.asker()).await?).elo.get()))
}

pub async fn position(call: Call, JsonBody(query): GameBody<PositionQuery>) -> ApiResult<Json<PositionView>> {
    call.offload_if_large(query.bytes(), move || Ok(Json(position_view(&query.game()?)))).await
}

/// A slip of the fingers is an ordinary answer here, so that it is no error in the browser's console.
pub async fn read_turn(JsonBody(typed): JsonBody<TypedTurn>) -> ApiResult<Response> {
    let position = position::read_position(typed.variant.as_deref(), typed.fen.as_deref())?;
    Ok(match position::read_turn(&position, &typed.text) {
        Ok(read) => Json(read).into_response(),
        Err(error) => Json(Refusal { error: error.to_string() }).into_response(),
    })
}

pub async fn screen(call: Call, InRoom(room): InRoom) -> ApiResult<Response> {
    call.screen(room.game()?, None, |screen| Json(screen).into_response()).await
}

pub async fn hint(call: Call, seated: InSeat, JsonBody(begun): JsonBody<Begun>) -> ApiResult<Json<Hint>> {
    let live = &seated.room.game()?.live;
    live.expect_hint(seated.seat, call.hub().now())?;
    call.expect_engine_on(None, &live.game).await?;
    call.think(&call.hub().pool.play, live.hint(&begun)?).await.map(Json)
}

pub async fn claim(call: Call, InSeat { room, seat, .. }: InSeat) -> ApiResult<Response> {
    let (key, account) =
        (call.client.new_key(), call.client.session().map(|session| session.account.clone()));
    let game =
        call.hub().update(&room, None, move |game, now| game.share(seat, key, account.as_ref(), now)).await?;
    call.screen(game, None, |screen| Json(screen).into_response()).await
}

pub async fn invitation(call: Call, InRoom(room): InRoom) -> Json<Link> {
    link(&call, &format!("/game/{}", room.id))
}

/// The token is in the fragment, which a browser sends to no server and so to no log.
pub async fn private_link(call: Call, seated: InSeat) -> ApiResult<Json<Link>> {
    if call.client.session().is_some() {
        return Err(ApiError::conflict("this game is in your account: sign in on the other device"));
    }
    Ok(link(&call, &format!("/game/{}#seat={}", seated.room.id, seated.token)))
}

pub async fn conditionals(InSeat { room, seat, .. }: InSeat) -> ApiResult<Json<Conditionals>> {
    Ok(Json(room.game()?.live.conditionals_of(seat)))
}

pub async fn set_conditionals(
    call: Call,
    InSeat { room, seat, .. }: InSeat,
    JsonBody(conditionals): JsonBody<NewConditionals>,
) -> ApiResult<Json<Conditionals>> {
    let game = call.hub().apply(&room, None, Command::SetConditionals { seat, conditionals }).await?;
    Ok(Json(game.live.conditionals_of(seat)))
}

pub fn link(call: &Call, path: &str) -> Json<Link> {
    let url = call.shared.site.link_base(&call.client.host) + path;
    let qr_svg = QrCode::encode_text(&url, QrCodeEcc::Medium).map(|code| svg(&code)).unwrap_or_default();
    Json(Link { url, qr_svg, loopback_only: call.shared.site.is_loopback_only() })
}

fn svg(code: &QrCode) -> String {
    const MARGIN: i32 = 4;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path: String = dark.map(|(x, y)| format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN)).collect();
    let size = code.size() + 2 * MARGIN;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" shape-rendering="crispEdges">
<rect width="{size}" height="{size}" fill="white"/><path d="{path}"/></svg>"#
    )
}
