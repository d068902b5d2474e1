//! The public routes that make and change games.

use std::sync::Arc;

use avalanche_engine::Level;
use avalanche_rules::{Color, Position};
use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde_json::{Value, json};

use super::{
    App, Client, JsonBody,
    extract::{InRoom, InSeat, one_line},
};
use crate::{
    api::{
        ColorWish, GameView, Join, LegalTurns, Messages, NewGame, NewMessage, NewTurn, Opponent, Seated,
        TimeControl,
    },
    error::{ApiError, ApiResult},
    hub::Room,
    limits,
    ration::Ticket,
    secret::new_id,
    table::{Denial, Holder, Table},
    time::wall_clock,
    view,
};

const USUAL_LEVEL: u8 = 3;

pub const PGN: &str = "application/x-chess-pgn; charset=utf-8";

pub async fn health(State(app): State<Arc<App>>) -> ApiResult<Json<Value>> {
    if !app.hub.store.is_healthy() {
        app.hub.store.heartbeat().await?;
    }
    Ok(Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") })))
}

pub async fn create(
    State(app): State<Arc<App>>,
    client: Client,
    JsonBody(wish): JsonBody<NewGame>,
) -> ApiResult<(StatusCode, Json<Seated>)> {
    let clock = wish.clock.map(TimeControl::check).transpose().map_err(ApiError::bad_request)?;
    let level = Level::new(wish.level.unwrap_or(USUAL_LEVEL));
    let level = level.ok_or_else(|| ApiError::bad_request("the level must be from 1 to 8"))?;
    let color = match wish.color.unwrap_or(ColorWish::White) {
        ColorWish::White => Color::White,
        ColorWish::Black => Color::Black,
        ColorWish::Random => Color::ALL[fastrand::usize(..2)],
    };
    let (id, key) = (new_id(), client.cookie.new_key());
    let mut table =
        Table::new(id.clone(), wish.opponent.unwrap_or(Opponent::Friend), start(&wish)?, clock, wall_clock());
    table.open(Holder { color, key }, name(wish.name.as_deref())?, level);

    if table.opponent == Opponent::Engine {
        app.expect_engine_on(&client, None, &table.game).await?;
    }
    let ticket = app.engine_ticket(&client, table.is_engines_turn())?;
    app.allowances.new_game(&client)?;
    app.hub.create(table, ticket).await?;
    Ok((StatusCode::CREATED, Json(Seated { id, token: client.cookie.token(&key.salt), color: color.into() })))
}

fn start(wish: &NewGame) -> ApiResult<Position> {
    let start = view::read_position(wish.variant.as_deref(), wish.fen.as_deref())?;
    if let Some(outcome) = start.outcome() {
        let hint = if start.is_self_check() { ", as the side that is not to move is in check" } else { "" };
        return Err(ApiError::bad_request(format!("that position is a finished game: {outcome}{hint}")));
    }
    let number = fastrand::u16(..960);
    Ok(Position::shuffled(start.variant(), number, number).filter(|_| wish.fen.is_none()).unwrap_or(start))
}

fn name(name: Option<&str>) -> ApiResult<Option<String>> {
    one_line("a name", name.unwrap_or_default(), limits::NAME_CHARACTERS)
}

pub async fn join(
    State(app): State<Arc<App>>,
    client: Client,
    InRoom(room): InRoom,
    JsonBody(join): JsonBody<Join>,
) -> ApiResult<Json<Seated>> {
    let (key, name) = (client.cookie.new_key(), name(join.name.as_deref())?);
    let (color, _) = app.hub.update(&room, move |table, _| Ok(table.join(key, name)?)).await?;
    Ok(Json(Seated { id: room.id.clone(), token: client.cookie.token(&key.salt), color: color.into() }))
}

pub async fn play(
    State(app): State<Arc<App>>,
    client: Client,
    InSeat { room, seat, .. }: InSeat,
    JsonBody(turn): JsonBody<NewTurn>,
) -> ApiResult<Json<GameView>> {
    let table = room.table()?;
    let ticket =
        app.engine_ticket(&client, table.opponent == Opponent::Engine && !table.has_played(seat, &turn))?;
    app.act(&room, ticket, move |table, now| table.play(seat, &turn, now)).await
}

pub async fn resign(
    State(app): State<Arc<App>>,
    InSeat { room, seat, .. }: InSeat,
) -> ApiResult<Json<GameView>> {
    app.act(&room, None, move |table, now| table.resign(seat, now)).await
}

pub async fn abort(State(app): State<Arc<App>>, InSeat { room, .. }: InSeat) -> ApiResult<Json<GameView>> {
    app.act(&room, None, Table::abort).await
}

pub async fn messages(InSeat { room, .. }: InSeat) -> Json<Messages> {
    Json(Messages { messages: room.state().messages.to_vec() })
}

pub async fn say(
    State(app): State<Arc<App>>,
    seated: InSeat,
    JsonBody(message): JsonBody<NewMessage>,
) -> ApiResult<Json<Messages>> {
    let text = one_line("a message", &message.text, limits::MESSAGE_CHARACTERS)?;
    let text = text.ok_or_else(|| ApiError::bad_request("the message is empty"))?;
    app.allowances.message_or_offer(&seated.room.id, seated.seat)?;
    app.hub.say(&seated.room, seated.seat, text).await?;
    Ok(messages(seated).await)
}

pub async fn pgn(InRoom(room): InRoom) -> ApiResult<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, PGN)], view::record_of(&*room.table()?).to_string()))
}

pub async fn legal_turns(InRoom(room): InRoom) -> ApiResult<Json<LegalTurns>> {
    Ok(Json(view::legal_turns(&*room.table()?)))
}

impl App {
    pub(super) async fn act(
        &self,
        room: &Arc<Room>,
        ticket: Option<Ticket>,
        action: impl FnOnce(&mut Table, u64) -> Result<(), Denial> + Send + 'static,
    ) -> ApiResult<Json<GameView>> {
        let ((), table) =
            self.hub.update_with_ticket(room, ticket, |table, now| Ok(action(table, now)?)).await?;
        Ok(Json(view::game_view(&table, self.hub.now())))
    }

    /// What would make the engine think is refused beforehand if the engine has no room for it.
    pub(super) fn engine_ticket(&self, client: &Client, is_needed: bool) -> ApiResult<Option<Ticket>> {
        is_needed.then(|| self.hub.pool.play.places.reserve(client.address)).transpose()
    }
}
