//! The routes that only the page needs in order to play.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use qrcodegen::{QrCode, QrCodeEcc};

use super::{
    App, Client, GameBody, JsonBody,
    extract::{InRoom, InSeat},
};
use crate::{
    api::{Begun, Hint, Link, PositionQuery, PositionView, Refusal, Screen, ServerInfo, TypedTurn},
    error::{ApiError, ApiResult},
    limits,
    table::Table,
    view,
};

/// A frame is as much work as this much input, so that only a game of over 250 turns is large.
const BYTES_A_FRAME: usize = 64;

pub async fn server(State(app): State<Arc<App>>) -> Json<ServerInfo> {
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").into(),
        loopback_only: app.site.is_loopback_only(),
        max_name: limits::NAME_CHARACTERS,
        max_message: limits::MESSAGE_CHARACTERS,
        max_upload: limits::UPLOAD_BYTES,
    })
}

pub async fn position(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(query): GameBody<PositionQuery>,
) -> ApiResult<Json<PositionView>> {
    app.hub
        .pool
        .aside_if_large(client.asker(), query.bytes(), move || Ok(Json(view::position_view(&query.game()?))))
        .await
}

/// A slip of the fingers is an ordinary answer here, so that it is no error in the browser's console.
pub async fn read_turn(JsonBody(typed): JsonBody<TypedTurn>) -> ApiResult<Response> {
    let position = view::read_position(typed.variant.as_deref(), typed.fen.as_deref())?;
    Ok(match view::read_turn(&position, &typed.text) {
        Ok(read) => Json(read).into_response(),
        Err(error) => Json(Refusal { error: error.to_string() }).into_response(),
    })
}

pub async fn screen(
    State(app): State<Arc<App>>,
    client: Client,
    InRoom(room): InRoom,
) -> ApiResult<Response> {
    app.screen(&client, room.table()?, None, |screen| Json(screen).into_response()).await
}

pub async fn hint(
    State(app): State<Arc<App>>,
    client: Client,
    InSeat { room, seat, .. }: InSeat,
    JsonBody(begun): JsonBody<Begun>,
) -> ApiResult<Json<Hint>> {
    let table = room.table()?;
    table.expect_hint(seat, app.hub.now())?;
    app.expect_engine_on(&client, None, &table.game).await?;
    let position = table.game.position();
    let begun = begun.turns(position).map_err(ApiError::bad_request)?;
    let (turn, better) = app.hub.hint(Arc::clone(&table), begun, client.address).await?;
    Ok(Json(Hint {
        played: view::played(position, turn),
        better: better.map(|turn| view::played(position, turn)),
    }))
}

pub async fn claim(
    State(app): State<Arc<App>>,
    client: Client,
    InSeat { room, seat, .. }: InSeat,
) -> ApiResult<Response> {
    let key = client.cookie.new_key();
    let ((), table) = app.hub.update(&room, move |table, _| Ok(table.share(seat, key)?)).await?;
    app.screen(&client, table, None, |screen| Json(screen).into_response()).await
}

impl App {
    /// Describes a table to a page that last saw it as `shown`, and writes that out.
    pub(super) async fn screen<T: Send + 'static>(
        &self,
        client: &Client,
        table: Arc<Table>,
        shown: Option<Arc<Table>>,
        write: fn(Screen) -> T,
    ) -> ApiResult<T> {
        let seen = shown.as_ref().map_or(0, |shown| shown.game.turns().len());
        let bytes = table.game.turns().len().saturating_sub(seen) * BYTES_A_FRAME;
        let (cookie, hub) = (client.cookie.clone(), Arc::clone(&self.hub));
        let describe = move || Ok(write(view::screen(&table, shown.as_deref(), &cookie, hub.now())));
        self.hub.pool.aside_if_large(client.asker(), bytes, describe).await
    }
}

pub async fn invitation(State(app): State<Arc<App>>, client: Client, InRoom(room): InRoom) -> Json<Link> {
    link(&app, &client, &format!("/game/{}", room.id))
}

/// The token is in the fragment, which a browser sends to no server and so to no log.
pub async fn private_link(State(app): State<Arc<App>>, client: Client, seated: InSeat) -> Json<Link> {
    link(&app, &client, &format!("/game/{}#seat={}", seated.room.id, seated.token))
}

fn link(app: &App, client: &Client, path: &str) -> Json<Link> {
    let url = app.site.link_base(&client.host) + path;
    let qr_svg = QrCode::encode_text(&url, QrCodeEcc::Medium).map(|code| svg(&code)).unwrap_or_default();
    Json(Link { url, qr_svg, loopback_only: app.site.is_loopback_only() })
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
