//! Joins the live games to the store and to those who watch: each change is judged, stored and then announced.

mod accounts;
mod alarm;
mod challenges;
mod engine;
mod feeds;
mod flags;
mod rematches;
mod room;
mod tournaments;
mod warm;

use std::{net::Ipv4Addr, sync::Arc};

use avalanche_app::{
    hosting::{Message, Presence},
    live::{Command, Event, Offer},
    view::result_text,
};
use avalanche_rules::Color;
pub use feeds::{Feed, News};
pub use room::{Attendance, Room, State};
use tokio::sync::Notify;

use crate::{
    endings::Endings,
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    limits,
    pool::Pool,
    queue::Asker,
    rate_limit::Ticket,
    reminder::Reminders,
    secret::new_id,
    store::{Change, Store},
    time::wall_clock,
};

pub struct Hub {
    pub store: Store,
    pub pool: Pool,
    pub endings: Arc<Endings>,
    pub feeds: feeds::Feeds,
    pub rematch_offers: rematches::RematchOffers,
    rooms: room::Rooms,
    alarm: alarm::Alarm,
    /// Rung when a tournament may have something to do.
    director: Notify,
    warm: Arc<warm::WarmEngines>,
}

impl Hub {
    pub fn new(store: Store, endings: Endings) -> Arc<Hub> {
        Arc::new(Hub {
            store,
            pool: Pool::new(),
            endings: Arc::new(endings),
            feeds: feeds::Feeds::default(),
            rematch_offers: rematches::RematchOffers::default(),
            rooms: room::Rooms::default(),
            alarm: alarm::Alarm::default(),
            director: Notify::new(),
            warm: Arc::default(),
        })
    }

    /// Starts what goes on with nobody connected: flags fall, challenges lapse, tournaments run, and the
    /// engine plays the turns that it owes.
    pub async fn start(self: &Arc<Hub>) {
        tokio::spawn(Arc::clone(&self.store.uptime).stay_awake());
        tokio::spawn(Arc::clone(self).watch_flags());
        tokio::spawn(Arc::clone(self).sweep_challenges());
        tokio::spawn(Arc::clone(self).keep_settling());
        tokio::spawn(Arc::clone(self).direct_tournaments());
        self.resume_engine_games().await;
    }

    pub fn now(&self) -> u64 {
        self.store.uptime.now()
    }

    pub async fn room(&self, id: &str) -> ApiResult<Arc<Room>> {
        let room = Room::find_or_make(&self.rooms, id);
        let load = async || -> ApiResult<()> {
            let (game, messages) = self.store.load(id.into()).await?.ok_or_else(ApiError::no_such_game)?;
            room.state
                .send_modify(|state| (state.game, state.messages) = (Some(game.into()), messages.into()));
            Ok(())
        };
        room.loaded.get_or_try_init(load).await?;
        Ok(room)
    }

    pub async fn create(self: &Arc<Hub>, game: HostedGame, ticket: Option<Ticket>) -> ApiResult<()> {
        let (hub, game) = (Arc::clone(self), Arc::new(game));
        to_the_end(async move {
            hub.store.save(hub.change(None, &game, [true; 2], ticket.as_ref()), None).await?;
            hub.begun(&game, ticket);
            Ok(())
        })
        .await
    }

    /// A command that may give the engine a turn, here or in a rematch, brings a ticket.
    pub async fn apply(
        self: &Arc<Hub>,
        room: &Arc<Room>,
        ticket: Option<Ticket>,
        command: Command,
    ) -> ApiResult<Arc<HostedGame>> {
        self.update(room, ticket, |game, now| Ok(game.live.apply(command, now)?)).await
    }

    /// Makes a change to a copy of the game, and keeps it only if it can be stored.
    pub async fn update(
        self: &Arc<Hub>,
        room: &Arc<Room>,
        ticket: Option<Ticket>,
        change: impl FnOnce(&mut HostedGame, u64) -> ApiResult<Vec<Event>> + Send + 'static,
    ) -> ApiResult<Arc<HostedGame>> {
        let (hub, room) = (Arc::clone(self), Arc::clone(room));
        to_the_end(async move {
            let _writing = room.writing.lock().await;
            let before = room.game()?;
            let mut game = HostedGame::clone(&before);
            let events = change(&mut game, hub.now())?;
            if events.is_empty() {
                return Ok(before);
            }
            if events.contains(&Event::Offered(Offer::Rematch)) {
                hub.rematch_offers.note(&room.id);
            }
            if events.iter().any(|event| matches!(event, Event::Joined(_) | Event::RematchAgreed)) {
                hub.catch_up_on_vacations(&mut game).await?;
            }
            let is_rematch = events.contains(&Event::RematchAgreed);
            let rematch = if is_rematch {
                Some(Arc::new(hub.rematch(&mut game, ticket.as_ref()).await?))
            } else {
                None
            };
            let (mut game, Presence { white, black, .. }) = (Arc::new(game), room.state().presence());
            let change = hub.change(Some(before), &game, [white, black], ticket.as_ref());
            let next =
                rematch.as_ref().map(|rematch| hub.change(None, rematch, [black, white], ticket.as_ref()));
            if let Some(members) = hub.store.save(change, next).await? {
                Arc::make_mut(&mut game).live.members = members;
            }
            room.state.send_modify(|state| state.game = (!game.is_deleted()).then(|| Arc::clone(&game)));
            if events != [Event::ConditionalsSet] {
                hub.feeds.tell_players(&game);
            }

            hub.alarm.set(game.live.deadline());
            if events.contains(&Event::Ended) {
                drop(hub.warm.take(&room.id));
                if game.live.tournament.is_some() {
                    hub.director.notify_one();
                }
                let (result, turns) = (result_text(game.live.result()), game.live.game.turns().len());
                tracing::info!(game = room.id, result, turns, "game over");
            }
            match rematch {
                Some(rematch) => hub.begun(&rematch, ticket),
                None => hub.wake_engine(&game.live, ticket),
            }
            Ok(game)
        })
        .await
    }

    async fn rematch(&self, game: &mut HostedGame, ticket: Option<&Ticket>) -> ApiResult<HostedGame> {
        let mut rematch = game.begin_rematch(new_id(), wall_clock(), self.now());
        if let Some(player) = game.holders.first().filter(|_| game.live.is_adaptive()) {
            let address = ticket.map_or(Ipv4Addr::UNSPECIFIED.into(), Ticket::address);
            let asker = Asker { address, visitor: player.key.visitor };
            rematch.live.adapt_after(&self.store.adaptive_games(asker).await?);
        }
        Ok(rematch)
    }

    pub async fn say(self: &Arc<Hub>, room: &Arc<Room>, seat: Color, text: String) -> ApiResult<()> {
        let (hub, room) = (Arc::clone(self), Arc::clone(room));
        to_the_end(async move {
            let _writing = room.writing.lock().await;
            room.game()?.live.expect_messages()?;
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

    /// `watching` tells which of the players have the game open.
    fn change(
        &self,
        before: Option<Arc<HostedGame>>,
        game: &Arc<HostedGame>,
        watching: [bool; 2],
        ticket: Option<&Ticket>,
    ) -> Change {
        let reminders =
            Reminders::after(before.as_ref().map(|before| &before.live), &game.live, watching, self.now());
        Change { before, game: Arc::clone(game), address: ticket.map(Ticket::address), reminders }
    }

    fn begun(self: &Arc<Hub>, game: &Arc<HostedGame>, ticket: Option<Ticket>) {
        let live = &game.live;
        self.alarm.set(live.deadline());
        self.feeds.tell_players(game);
        tracing::info!(game = live.id, opponent = ?live.opponent(), variant = %live.game.start().variant(), "new game");
        self.wake_engine(live, ticket);
    }
}

/// Runs work that must not stop halfway if its client hangs up, or memory would fall behind the disk.
async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = ApiResult<T>> + Send + 'static,
) -> ApiResult<T> {
    tokio::spawn(work).await.unwrap_or_else(|_| Err(ApiError::interrupted()))
}
