//! Joins the tables to the store and to those who watch: each change is judged, stored and then announced.

mod engine;
mod flags;
mod room;

use std::sync::Arc;

use avalanche_rules::Color;
pub use room::{Attendance, Room, State};

use crate::{
    api::Message,
    error::{ApiError, ApiResult},
    limits,
    pool::Pool,
    ration::Ticket,
    store::Store,
    table::Table,
    time::wall_clock,
    view::result_text,
};

pub struct Hub {
    pub store: Store,
    pub pool: Pool,
    rooms: room::Rooms,
    alarm: flags::Alarm,
}

impl Hub {
    pub fn new(store: Store) -> Arc<Hub> {
        Arc::new(Hub {
            store,
            pool: Pool::new(),
            rooms: room::Rooms::default(),
            alarm: flags::Alarm::default(),
        })
    }

    /// Starts what goes on with nobody connected: flags fall, and the engine plays the turns that it owes.
    pub async fn start(self: &Arc<Hub>) {
        tokio::spawn(Arc::clone(&self.store.uptime).stay_awake());
        tokio::spawn(Arc::clone(self).watch_flags());
        self.resume_engine_games().await;
    }

    pub fn now(&self) -> u64 {
        self.store.uptime.now()
    }

    pub async fn room(&self, id: &str) -> ApiResult<Arc<Room>> {
        let room = Room::find_or_make(&self.rooms, id);
        let load = async || -> ApiResult<()> {
            let (table, messages) = self.store.load(id.into()).await?.ok_or_else(ApiError::no_such_game)?;
            room.state
                .send_modify(|state| (state.table, state.messages) = (Some(table.into()), messages.into()));
            Ok(())
        };
        room.loaded.get_or_try_init(load).await?;
        Ok(room)
    }

    pub async fn create(self: &Arc<Hub>, table: Table, ticket: Option<Ticket>) -> ApiResult<()> {
        let (hub, table) = (Arc::clone(self), Arc::new(table));
        to_the_end(async move {
            hub.store.save(None, Arc::clone(&table), None, ticket.as_ref().map(Ticket::address)).await?;
            hub.begun(&table, ticket);
            Ok(())
        })
        .await
    }

    /// Applies a change to a copy of the table, and keeps it only if it can be stored.
    pub async fn update<T: Send + 'static>(
        self: &Arc<Hub>,
        room: &Arc<Room>,
        change: impl FnOnce(&mut Table, u64) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<(T, Arc<Table>)> {
        self.update_with_ticket(room, None, change).await
    }

    /// The same for a change that may give the engine a turn, here or in a rematch.
    pub async fn update_with_ticket<T: Send + 'static>(
        self: &Arc<Hub>,
        room: &Arc<Room>,
        ticket: Option<Ticket>,
        change: impl FnOnce(&mut Table, u64) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<(T, Arc<Table>)> {
        let (hub, room) = (Arc::clone(self), Arc::clone(room));
        to_the_end(async move {
            let _writing = room.writing.lock().await;
            let before = room.table()?;
            let mut table = Table::clone(&before);
            let value = change(&mut table, hub.now())?;
            if table.revision == before.revision {
                return Ok((value, before));
            }
            let table = Arc::new(table);
            let rematch = table.rematch.clone().filter(|_| before.rematch.is_none());
            let rematch = rematch.map(|id| Arc::new(table.with_colors_swapped(id, wall_clock())));
            let address = ticket.as_ref().map(Ticket::address);
            hub.store.save(Some(Arc::clone(&before)), Arc::clone(&table), rematch.clone(), address).await?;
            room.state
                .send_modify(|state| state.table = (!table.holders.is_empty()).then(|| Arc::clone(&table)));

            hub.alarm.set(table.deadline());
            if table.is_over() && !before.is_over() {
                let (result, turns) = (result_text(table.result()), table.game.turns().len());
                tracing::info!(game = table.id, result, turns, "game over");
            }
            match rematch {
                Some(rematch) => hub.begun(&rematch, ticket),
                None => hub.wake_engine(&table, ticket),
            }
            Ok((value, table))
        })
        .await
    }

    pub async fn say(self: &Arc<Hub>, room: &Arc<Room>, seat: Color, text: String) -> ApiResult<()> {
        let (hub, room) = (Arc::clone(self), Arc::clone(room));
        to_the_end(async move {
            let _writing = room.writing.lock().await;
            room.table()?.expect_messages()?;
            let count = room.state().messages.len();
            if count >= limits::MESSAGES_A_GAME {
                return Err(ApiError::too_large(format!("a game holds at most {count} messages")));
            }
            let message = Message { number: count as u32 + 1, side: seat.into(), text, sent: wall_clock() };
            hub.store.add_message(room.id.clone(), message.clone()).await?;
            room.state.send_modify(|state| Arc::make_mut(&mut state.messages).push(message));
            Ok(())
        })
        .await
    }

    fn begun(self: &Arc<Hub>, table: &Table, ticket: Option<Ticket>) {
        tracing::info!(game = table.id, opponent = ?table.opponent, variant = %table.game.start().variant(), "new game");
        self.wake_engine(table, ticket);
    }
}

/// Runs work that must not stop halfway if its client hangs up, or memory would fall behind the disk.
async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = ApiResult<T>> + Send + 'static,
) -> ApiResult<T> {
    tokio::spawn(work).await.unwrap_or_else(|_| Err(ApiError::interrupted()))
}
