//! Follows a game as it changes: by WebSocket, or by a request that waits.

use std::{sync::Arc, time::Duration};

use avalanche_rules::Color;
use axum::{
    Json,
    extract::{
        Query, State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket, close_code},
    },
    http::HeaderMap,
    response::Response,
};
use serde::Deserialize;
use tokio::time::{Instant, timeout};

use super::{
    App, Client,
    extract::{InRoom, bearer, seat_of},
};
use crate::{
    api::{GameView, LiveEvent, Messages, Presence},
    error::{ApiError, ApiResult},
    hub::{self, Room},
    limits,
    secret::Cookie,
    table::Table,
    view,
};

const LONGEST_WAIT: Duration = Duration::from_secs(25);
const PING_EVERY: Duration = Duration::from_secs(15);
/// A client that has not answered, or not read, for this long is gone.
const SILENCE: Duration = Duration::from_secs(40);
/// Clients have nothing to send but pings and answers to ours.
const FRAMES_A_PING: u32 = 100;
/// Spectators let the players go first.
const SPECTATORS_DELAY: Duration = Duration::from_millis(25);

#[derive(Deserialize)]
pub struct Wait {
    after: Option<u64>,
}

pub async fn game(
    State(app): State<Arc<App>>,
    client: Client,
    headers: HeaderMap,
    InRoom(room): InRoom,
    Query(wait): Query<Wait>,
) -> ApiResult<Json<GameView>> {
    if let Some(seen) = wait.after {
        let _place = app.allowances.watcher(&client)?;
        let seat = bearer(&headers).map(|token| seat_of(&*room.table()?, token)).transpose()?;
        let _attendance = seat.map(|seat| room.attend(Some(seat)));
        tokio::select! {
            _ = timeout(LONGEST_WAIT, room.wait_until(|table| table.revision > seen)) => {}
            () = app.stopping() => {}
        }
    }
    Ok(Json(view::game_view(&*room.table()?, app.hub.now())))
}

pub async fn public_socket(
    State(app): State<Arc<App>>,
    client: Client,
    headers: HeaderMap,
    InRoom(room): InRoom,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let seat = bearer(&headers).map(|token| seat_of(&*room.table()?, token)).transpose()?;
    open(app, &client, room, Viewer::Script(seat), upgrade)
}

pub async fn page_socket(
    State(app): State<Arc<App>>,
    client: Client,
    InRoom(room): InRoom,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    open(app, &client, room, Viewer::Page(client.cookie.clone()), upgrade)
}

enum Viewer {
    Script(Option<Color>),
    /// A page's seat can change while it is connected, when its visitor joins.
    Page(Cookie),
}

impl Viewer {
    fn seat(&self, table: &Table) -> Option<Color> {
        match self {
            Viewer::Script(seat) => *seat,
            Viewer::Page(cookie) => table.holder(cookie.visitor()).map(|holder| holder.color),
        }
    }
}

fn open(
    app: Arc<App>,
    client: &Client,
    room: Arc<Room>,
    viewer: Viewer,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let seat = viewer.seat(&*room.table()?);
    if seat.is_none() && room.state().presence().spectators >= limits::SPECTATORS_A_GAME {
        return Err(ApiError::too_many("this game has too many spectators", PING_EVERY));
    }
    let connection =
        Arc::clone(&app.connections).try_acquire_owned().map_err(|_| super::too_many_connections())?;
    let (watcher, mut attendance) = (app.allowances.watcher(client)?, room.attend(seat));
    let upgrade =
        upgrade.read_buffer_size(512).write_buffer_size(0).max_message_size(1024).max_frame_size(1024);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let _places = (connection, watcher);
        let code = tokio::select! {
            code = follow(&app, &room, &viewer, &mut attendance, &mut socket) => code,
            () = app.stopping() => Some(close_code::RESTART),
        };
        drop(attendance);
        let farewell = Message::Close(code.map(|code| CloseFrame { code, reason: "".into() }));
        let _ = timeout(Duration::from_secs(1), socket.send(farewell)).await;
    }))
}

/// Sends each change until the connection ends. Returns the close code, if it is we who end it.
async fn follow(
    app: &App,
    room: &Arc<Room>,
    viewer: &Viewer,
    attendance: &mut hub::Attendance,
    socket: &mut WebSocket,
) -> Option<u16> {
    let (mut changes, mut shown) = (room.watch(), Shown::default());
    let mut pings = tokio::time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let (mut last_heard, mut frames) = (Instant::now(), 0);
    changes.mark_changed();
    loop {
        tokio::select! {
            _ = changes.changed() => {
                if attendance.seat.is_none() && shown.table.is_some() {
                    tokio::time::sleep(SPECTATORS_DELAY).await;
                }
                let seat = room.table().ok().and_then(|table| viewer.seat(&table));
                if seat != attendance.seat {
                    *attendance = room.attend(seat);
                }
                let state = changes.borrow_and_update().clone();
                for event in shown.catch_up(&state, viewer, app.hub.now()) {
                    send(socket, json(&event)?).await?;
                }
                if state.table.is_none() {
                    return Some(close_code::NORMAL);
                }
            }
            _ = pings.tick() => {
                if last_heard.elapsed() > SILENCE {
                    return Some(close_code::AWAY);
                }
                frames = 0;
                send(socket, Message::Ping(Default::default())).await?;
                send(socket, json(&LiveEvent::Ping)?).await?;
            }
            frame = socket.recv() => {
                (last_heard, frames) = (Instant::now(), frames + 1);
                match frame? {
                    Ok(Message::Close(_)) => return None,
                    _ if frames > FRAMES_A_PING => return Some(close_code::POLICY),
                    // A page can neither send nor see the protocol's own pings.
                    Ok(Message::Text(_)) if matches!(viewer, Viewer::Page(_)) => {
                        send(socket, json(&LiveEvent::Ping)?).await?;
                    }
                    Ok(_) => {}
                    Err(_) => return Some(close_code::POLICY),
                }
            }
        }
    }
}

fn json(event: &LiveEvent) -> Option<Message> {
    serde_json::to_string(event).ok().map(Message::text)
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(SILENCE, socket.send(message)).await.ok()?.ok()
}

/// What one client has been told.
#[derive(Default)]
struct Shown {
    table: Option<Arc<Table>>,
    presence: Option<Presence>,
    messages: usize,
}

impl Shown {
    fn catch_up(&mut self, state: &hub::State, viewer: &Viewer, now: u64) -> Vec<LiveEvent> {
        let Some(table) = &state.table else { return vec![LiveEvent::Deleted] };
        let mut events = Vec::new();
        if self.table.as_ref().is_none_or(|shown| shown.revision != table.revision) {
            events.push(match viewer {
                Viewer::Script(_) => LiveEvent::Game { game: view::game_view(table, now).into() },
                Viewer::Page(cookie) => {
                    LiveEvent::Screen(view::screen(table, self.table.as_deref(), cookie, now).into())
                }
            });
            self.table = Some(Arc::clone(table));
        }
        if self.presence.replace(state.presence()) != Some(state.presence()) {
            events.push(LiveEvent::Presence(state.presence()));
        }
        if self.messages < state.messages.len() && viewer.seat(table).is_some() {
            events.push(LiveEvent::Messages(Messages { messages: state.messages[self.messages..].to_vec() }));
            self.messages = state.messages.len();
        }
        events
    }
}
