//! Follows a game as it changes: by WebSocket, or by a request that waits.

use std::{mem, sync::Arc, time::Duration};

use avalanche_app::{
    hosting::{LiveEvent, Messages, Presence},
    live::{GameView, Screen},
};
use avalanche_rules::Color;
use axum::{
    Json,
    extract::{Query, Request},
    http::HeaderMap,
    response::Response,
};
use serde::Deserialize;
use tokio::time::{Instant, timeout};

use super::{
    call::Call,
    extract::{InRoom, seat_if_any},
    shared::too_many_connections,
    socket::{CloseCode, Message, SILENCE, Socket},
};
use crate::{
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    hub::{self, Attendance, Room},
    limits,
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
    call: Call,
    headers: HeaderMap,
    InRoom(room): InRoom,
    Query(wait): Query<Wait>,
) -> ApiResult<Json<GameView>> {
    if let Some(seen) = wait.after {
        let _place = call.quotas().watcher(&call.client)?;
        let _attendance = seat_if_any(&room, &headers)?.map(|seat| room.attend(Some(seat)));
        tokio::select! {
            _ = timeout(LONGEST_WAIT, room.wait_until(|live| live.revision > seen)) => {}
            () = call.shared.stopping() => {}
        }
    }
    Ok(Json(room.game()?.live.view(call.hub().now())))
}

pub async fn public_socket(call: Call, InRoom(room): InRoom, request: Request) -> ApiResult<Response> {
    let seat = seat_if_any(&room, request.headers())?;
    open(call, Viewer::Script(seat), room, request)
}

pub async fn page_socket(call: Call, InRoom(room): InRoom, request: Request) -> ApiResult<Response> {
    open(call, Viewer::Page, room, request)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Viewer {
    Script(Option<Color>),
    /// A page's seat can change while it is connected, when its visitor joins.
    Page,
}

/// The client of one socket, and what it has been told.
struct Follower {
    call: Call,
    viewer: Viewer,
    game: Option<Arc<HostedGame>>,
    presence: Option<Presence>,
    messages: usize,
}

fn open(call: Call, viewer: Viewer, room: Arc<Room>, request: Request) -> ApiResult<Response> {
    let mut follower = Follower { call, viewer, game: None, presence: None, messages: 0 };
    let (response, opening) = Socket::accept(request)?;
    let (shared, seat) = (Arc::clone(&follower.call.shared), follower.seat(&*room.game()?));
    if seat.is_none() && room.state().presence().spectators >= limits::SPECTATORS_A_GAME {
        return Err(ApiError::too_many("this game has too many spectators", PING_EVERY));
    }
    let connection =
        Arc::clone(&shared.connections).try_acquire_owned().map_err(|_| too_many_connections())?;
    let (watcher, attendance) = (shared.quotas.watcher(&follower.call.client)?, room.attend(seat));
    tokio::spawn(async move {
        let (_places, hang_up) = ((connection, watcher), Arc::clone(&follower.call.client.hang_up));
        let Some(mut socket) = opening.await else { return };
        let code = tokio::select! {
            code = follower.follow(&room, attendance, &mut socket) => code,
            () = shared.stopping() => Some(CloseCode::Restart),
            () = hang_up.notified() => return,
        };
        socket.close(code).await;
    });
    Ok(response)
}

impl Follower {
    fn seat(&self, game: &HostedGame) -> Option<Color> {
        match self.viewer {
            Viewer::Script(seat) => seat,
            Viewer::Page => game.holder(self.call.client.visitor()).map(|holder| holder.color),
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
                    if attendance.seat.is_none() && self.game.is_some() {
                        tokio::time::sleep(SPECTATORS_DELAY).await;
                    }
                    let seat = room.game().ok().and_then(|game| self.seat(&game));
                    if seat != attendance.seat {
                        attendance = room.attend(seat);
                    }
                    let state = changes.borrow_and_update().clone();
                    let Some(game) = &state.game else {
                        self.send(socket, json(&LiveEvent::Deleted)).await?;
                        return Some(CloseCode::Normal);
                    };
                    self.catch_up(socket, game, &state).await?;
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

    async fn catch_up(
        &mut self,
        socket: &mut Socket,
        game: &Arc<HostedGame>,
        state: &hub::State,
    ) -> Option<()> {
        let shown = self.game.replace(Arc::clone(game));
        if shown.as_ref().is_none_or(|shown| shown.live.revision != game.live.revision) {
            let event = if self.viewer == Viewer::Page {
                let write = |screen: Screen| json(&LiveEvent::Screen(screen.into()));
                self.call.screen(Arc::clone(game), shown, write).await.ok()?
            } else {
                json(&LiveEvent::Game { game: game.live.view(self.call.hub().now()).into() })
            };
            self.send(socket, event).await?;
        }
        if self.presence.replace(state.presence()) != Some(state.presence()) {
            self.send(socket, json(&LiveEvent::Presence(state.presence()))).await?;
        }
        if self.messages < state.messages.len() && self.seat(game).is_some() {
            let told = mem::replace(&mut self.messages, state.messages.len());
            let event = json(&LiveEvent::Messages(Messages { messages: state.messages[told..].to_vec() }));
            self.send(socket, event).await?;
        }
        Some(())
    }

    async fn send(&self, socket: &mut Socket, event: Option<Vec<u8>>) -> Option<()> {
        socket.send_text(self.call.shared.outbox.hold(&self.call.client, event?.into(), None)).await
    }
}

fn json(event: &LiveEvent) -> Option<Vec<u8>> {
    serde_json::to_vec(event).ok()
}
