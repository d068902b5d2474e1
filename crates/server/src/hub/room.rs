//! A game in memory, and who is following it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use avalanche_app::{
    hosting::{Message, Presence},
    live::LiveGame,
};
use avalanche_rules::Color;
use tokio::sync::{OnceCell, watch};

use crate::{
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    lock,
};

/// The rooms that someone is using.
pub(super) type Rooms = Arc<Mutex<HashMap<String, Weak<Room>>>>;

/// A game in memory. There is at most one for each game, and it lasts only while it is in use.
pub struct Room {
    pub id: String,
    /// A reader sees only the latest state, so a slow one costs nothing.
    pub(super) state: watch::Sender<State>,
    pub(super) loaded: OnceCell<()>,
    /// Held from reading the state until its successor is on disk and announced.
    pub(super) writing: tokio::sync::Mutex<()>,
    /// Held by the task that plays for the engine.
    pub(super) engine_seat: tokio::sync::Mutex<()>,
    rooms: Rooms,
}

/// Nothing is here before it is on disk, but for the counts of who is connected.
#[derive(Clone, Default)]
pub struct State {
    /// `None` once the game is deleted.
    pub game: Option<Arc<HostedGame>>,
    pub messages: Arc<Vec<Message>>,
    players: [usize; 2],
    spectators: usize,
}

/// Counts a connection as present until it is dropped.
pub struct Attendance {
    room: Arc<Room>,
    pub seat: Option<Color>,
}

impl State {
    pub fn presence(&self) -> Presence {
        let is_here = |index: usize| {
            self.players[index] > 0
                || self.game.as_ref().is_some_and(|game| game.live.participants[index].strength().is_some())
        };
        Presence { white: is_here(0), black: is_here(1), spectators: self.spectators }
    }

    fn count(&mut self, seat: Option<Color>) -> &mut usize {
        seat.map_or(&mut self.spectators, |color| &mut self.players[color.index()])
    }
}

impl Room {
    pub(super) fn find_or_make(rooms: &Rooms, id: &str) -> Arc<Room> {
        let mut open = lock(rooms);
        open.get(id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let room = Arc::new(Room {
                id: id.into(),
                state: watch::Sender::default(),
                loaded: OnceCell::new(),
                writing: tokio::sync::Mutex::new(()),
                engine_seat: tokio::sync::Mutex::new(()),
                rooms: Arc::clone(rooms),
            });
            open.insert(id.into(), Arc::downgrade(&room));
            room
        })
    }

    pub fn game(&self) -> ApiResult<Arc<HostedGame>> {
        self.state.borrow().game.clone().ok_or_else(ApiError::no_such_game)
    }

    pub fn state(&self) -> State {
        self.state.borrow().clone()
    }

    pub fn watch(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }

    /// Waits until the game passes a test, or is deleted.
    pub async fn wait_until(&self, test: impl Fn(&LiveGame) -> bool) {
        let _ =
            self.watch().wait_for(|state| state.game.as_deref().is_none_or(|game| test(&game.live))).await;
    }

    pub fn attend(self: &Arc<Room>, seat: Option<Color>) -> Attendance {
        self.state.send_modify(|state| *state.count(seat) += 1);
        Attendance { room: Arc::clone(self), seat }
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let mut open = lock(&self.rooms);
        // A new room may have taken the place already.
        if open.get(&self.id).is_some_and(|room| room.strong_count() == 0) {
            open.remove(&self.id);
        }
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.room.state.send_modify(|state| *state.count(self.seat) -= 1);
    }
}
