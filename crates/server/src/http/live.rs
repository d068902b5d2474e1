//! Follows a game as it changes: by WebSocket, or by a request that waits.

use std::{convert::Infallible, mem, sync::Arc, time::Duration};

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
use tokio::time::timeout;

use super::{
    call::Call,
    extract::{InRoom, seat_if_any},
    socket::{CloseCode, Closed, PING_EVERY, Socket, Source},
};
use crate::{
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    hub::{self, Attendance, Room},
    limits,
};

const LONGEST_WAIT: Duration = Duration::from_secs(25);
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
        let _attendance = seat_if_any(&call.client, &room, &headers)?.map(|seat| room.attend(Some(seat)));
        tokio::select! {
            _ = timeout(LONGEST_WAIT, room.wait_until(|live| live.revision > seen)) => {}
            () = call.shared.stopping() => {}
        }
    }
    Ok(Json(room.game()?.live.view(call.hub().now())))
}

pub async fn public_socket(call: Call, InRoom(room): InRoom, request: Request) -> ApiResult<Response> {
    let seat = seat_if_any(&call.client, &room, request.headers())?;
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
    room: Arc<Room>,
    attendance: Attendance,
    game: Option<Arc<HostedGame>>,
    presence: Option<Presence>,
    messages: usize,
}

fn open(call: Call, viewer: Viewer, room: Arc<Room>, request: Request) -> ApiResult<Response> {
    let seat = viewer.seat(&call, &*room.game()?);
    if seat.is_none() && room.state().presence().spectators >= limits::SPECTATORS_A_GAME {
        return Err(ApiError::too_many("this game has too many spectators", PING_EVERY));
    }
    let attendance = room.attend(seat);
    let follower =
        Follower { call: call.clone(), viewer, room, attendance, game: None, presence: None, messages: 0 };
    Socket::open(call, request, follower)
}

impl Viewer {
    fn seat(self, call: &Call, game: &HostedGame) -> Option<Color> {
        match self {
            Viewer::Script(seat) => seat,
            Viewer::Page => game.holder(call.client.visitor()).map(|holder| holder.color),
        }
    }
}

impl Source for Follower {
    fn is_for_page(&self) -> bool {
        self.viewer == Viewer::Page
    }

    async fn pour(mut self, socket: &mut Socket) -> Result<Infallible, Closed> {
        let mut changes = self.room.watch();
        changes.mark_changed();
        loop {
            let _ = socket.until(changes.changed()).await?;
            if self.attendance.seat.is_none() && self.game.is_some() {
                tokio::time::sleep(SPECTATORS_DELAY).await;
            }
            let seat = self.room.game().ok().and_then(|game| self.viewer.seat(&self.call, &game));
            if seat != self.attendance.seat {
                self.attendance = self.room.attend(seat);
            }
            let state = changes.borrow_and_update().clone();
            let Some(game) = &state.game else {
                socket.send(json(&LiveEvent::Deleted)).await?;
                return Err(Some(CloseCode::Normal));
            };
            self.catch_up(socket, game, &state).await?;
        }
    }
}

impl Follower {
    async fn catch_up(
        &mut self,
        socket: &mut Socket,
        game: &Arc<HostedGame>,
        state: &hub::State,
    ) -> Result<(), Closed> {
        let shown = self.game.replace(Arc::clone(game));
        if shown.as_ref().is_none_or(|shown| shown.live.revision != game.live.revision) {
            let event = if self.viewer == Viewer::Page {
                let write = |screen: Screen| json(&LiveEvent::Screen(screen.into()));
                self.call.screen(Arc::clone(game), shown, write).await.ok().flatten()
            } else {
                json(&LiveEvent::Game { game: game.live.view(self.call.hub().now()).into() })
            };
            socket.send(event).await?;
        }
        if self.presence.replace(state.presence()) != Some(state.presence()) {
            socket.send(json(&LiveEvent::Presence(state.presence()))).await?;
        }
        if self.messages < state.messages.len() && self.viewer.seat(&self.call, game).is_some() {
            // Messages are all that is private here, and the session may have ended since the socket opened.
            if let Some(session) = self.call.client.session()
                && !self.call.store().has_session(session.id).await.unwrap_or(false)
            {
                return Err(Some(CloseCode::Normal));
            }
            let told = mem::replace(&mut self.messages, state.messages.len());
            socket
                .send(json(&LiveEvent::Messages(Messages { messages: state.messages[told..].to_vec() })))
                .await?;
        }
        Ok(())
    }
}

fn json(event: &LiveEvent) -> Option<Vec<u8>> {
    serde_json::to_vec(event).ok()
}
