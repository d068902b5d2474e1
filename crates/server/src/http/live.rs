//! Follows a game as it changes: by WebSocket, or by a request that waits.

use std::{mem, sync::Arc, time::Duration};

use avalanche_rules::Color;
use axum::{
    Json,
    extract::{Query, Request, State},
    http::HeaderMap,
    response::Response,
};
use serde::Deserialize;
use tokio::time::{Instant, timeout};

use super::{
    App, Client,
    extract::{InRoom, bearer, seat_of},
    socket::{CloseCode, Message, SILENCE, Socket},
};
use crate::{
    api::{GameView, LiveEvent, Messages, Presence, Screen},
    error::{ApiError, ApiResult},
    hub::{self, Attendance, Room},
    limits,
    table::Table,
    view,
};

const LONGEST_WAIT: Duration = Duration::from_secs(25);
const PING_EVERY: Duration = Duration::from_secs(15);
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
    InRoom(room): InRoom,
    request: Request,
) -> ApiResult<Response> {
    let seat = bearer(request.headers()).map(|token| seat_of(&*room.table()?, token)).transpose()?;
    open(Follower::new(app, client, Viewer::Script(seat)), room, request)
}

pub async fn page_socket(
    State(app): State<Arc<App>>,
    client: Client,
    InRoom(room): InRoom,
    request: Request,
) -> ApiResult<Response> {
    open(Follower::new(app, client, Viewer::Page), room, request)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Viewer {
    Script(Option<Color>),
    /// A page's seat can change while it is connected, when its visitor joins.
    Page,
}

/// The client of one socket, and what it has been told.
struct Follower {
    app: Arc<App>,
    client: Client,
    viewer: Viewer,
    table: Option<Arc<Table>>,
    presence: Option<Presence>,
    messages: usize,
}

fn open(mut follower: Follower, room: Arc<Room>, request: Request) -> ApiResult<Response> {
    let (response, opening) = Socket::accept(request)?;
    let (app, seat) = (Arc::clone(&follower.app), follower.seat(&*room.table()?));
    if seat.is_none() && room.state().presence().spectators >= limits::SPECTATORS_A_GAME {
        return Err(ApiError::too_many("this game has too many spectators", PING_EVERY));
    }
    let connection =
        Arc::clone(&app.connections).try_acquire_owned().map_err(|_| super::too_many_connections())?;
    let (watcher, attendance) = (app.allowances.watcher(&follower.client)?, room.attend(seat));
    tokio::spawn(async move {
        let (_places, hang_up) = ((connection, watcher), Arc::clone(&follower.client.hang_up));
        let Some(mut socket) = opening.await else { return };
        let code = tokio::select! {
            code = follower.follow(&room, attendance, &mut socket) => code,
            () = app.stopping() => Some(CloseCode::Restart),
            () = hang_up.notified() => return,
        };
        socket.close(code).await;
    });
    Ok(response)
}

impl Follower {
    fn new(app: Arc<App>, client: Client, viewer: Viewer) -> Follower {
        Follower { app, client, viewer, table: None, presence: None, messages: 0 }
    }

    fn seat(&self, table: &Table) -> Option<Color> {
        match self.viewer {
            Viewer::Script(seat) => seat,
            Viewer::Page => table.holder(self.client.visitor()).map(|holder| holder.color),
        }
    }

    /// Sends each change until the connection ends. Returns the close code, if it is we who end it.
    async fn follow(
        &mut self,
        room: &Arc<Room>,
        mut attendance: Attendance,
        socket: &mut Socket,
    ) -> Option<CloseCode> {
        let mut changes = room.watch();
        let mut pings = tokio::time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let (mut last_heard, mut frames) = (Instant::now(), 0);
        changes.mark_changed();
        loop {
            tokio::select! {
                _ = changes.changed() => {
                    if attendance.seat.is_none() && self.table.is_some() {
                        tokio::time::sleep(SPECTATORS_DELAY).await;
                    }
                    let seat = room.table().ok().and_then(|table| self.seat(&table));
                    if seat != attendance.seat {
                        attendance = room.attend(seat);
                    }
                    let state = changes.borrow_and_update().clone();
                    let Some(table) = &state.table else {
                        self.send(socket, json(&LiveEvent::Deleted)).await?;
                        return Some(CloseCode::Normal);
                    };
                    self.catch_up(socket, table, &state).await?;
                }
                _ = pings.tick() => {
                    if last_heard.elapsed() > SILENCE {
                        return Some(CloseCode::Away);
                    }
                    frames = 0;
                    socket.send(Message::Ping(Default::default())).await?;
                    self.send(socket, json(&LiveEvent::Ping)).await?;
                }
                frame = socket.receive() => {
                    (last_heard, frames) = (Instant::now(), frames + 1);
                    match frame? {
                        Ok(Message::Close(_)) => return None,
                        _ if frames > FRAMES_A_PING => return Some(CloseCode::Policy),
                        // A page can neither send nor see the protocol's own pings.
                        Ok(Message::Text(_)) if self.viewer == Viewer::Page => {
                            self.send(socket, json(&LiveEvent::Ping)).await?;
                        }
                        Ok(_) => {}
                        Err(_) => return Some(CloseCode::Policy),
                    }
                }
            }
        }
    }

    async fn catch_up(&mut self, socket: &mut Socket, table: &Arc<Table>, state: &hub::State) -> Option<()> {
        let shown = self.table.replace(Arc::clone(table));
        if shown.as_ref().is_none_or(|shown| shown.revision != table.revision) {
            let event = if self.viewer == Viewer::Page {
                let write = |screen: Screen| json(&LiveEvent::Screen(screen.into()));
                self.app.screen(&self.client, Arc::clone(table), shown, write).await.ok()?
            } else {
                json(&LiveEvent::Game { game: view::game_view(table, self.app.hub.now()).into() })
            };
            self.send(socket, event).await?;
        }
        if self.presence.replace(state.presence()) != Some(state.presence()) {
            self.send(socket, json(&LiveEvent::Presence(state.presence()))).await?;
        }
        if self.messages < state.messages.len() && self.seat(table).is_some() {
            let told = mem::replace(&mut self.messages, state.messages.len());
            let event = json(&LiveEvent::Messages(Messages { messages: state.messages[told..].to_vec() }));
            self.send(socket, event).await?;
        }
        Some(())
    }

    async fn send(&self, socket: &mut Socket, event: Option<Vec<u8>>) -> Option<()> {
        socket.send_text(self.app.outbox.hold(&self.client, event?.into(), None)).await
    }
}

fn json(event: &LiveEvent) -> Option<Vec<u8>> {
    serde_json::to_vec(event).ok()
}
