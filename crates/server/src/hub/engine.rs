//! Gives the engine its turns, and lends it to tasks.

use std::{net::IpAddr, sync::Arc, time::Duration};

use avalanche_app::{
    Context, Result, Task,
    live::{LiveGame, Strength, THINKING_TIME},
};
use avalanche_engine::{Engine, raw};

use super::{Hub, Room};
use crate::{
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    pool::Reporter,
    queue::NO_ADDRESS,
    rate_limit::Ticket,
};

const RETRY: Duration = Duration::from_secs(1);

impl Hub {
    /// A task as work for the pool, which sends what `encode` makes of each answer.
    pub fn work<T: 'static, U>(
        &self,
        task: Task<T>,
        encode: fn(Result<T>) -> Option<U>,
    ) -> impl FnOnce(&mut Engine, &Reporter<U>) + Send + use<T, U> {
        let (uptime, endings) = (Arc::clone(&self.store.uptime), Arc::clone(&self.endings));
        move |engine, reporter| {
            raw::set_endings(engine, endings.tables_at_hand());
            let send = |answer| encode(answer).into_iter().for_each(|answer| reporter.send(answer));
            let (now, report) = (&|| uptime.now(), &|answer| send(Ok(answer)));
            send(task(Context { engine, control: &reporter.control, seed: fastrand::u64(..), now, report }));
        }
    }

    /// Has the engine play, if it is its turn. The ticket keeps its place in the queue until then.
    pub(super) fn wake_engine(self: &Arc<Hub>, live: &LiveGame, ticket: Option<Ticket>) {
        if live.is_engines_turn() {
            tokio::spawn(Arc::clone(self).play_for_engine(live.id.clone(), ticket));
        }
    }

    /// Gives each turn that the engine owes the place in the queue that it had before the start.
    pub(super) async fn resume_engine_games(self: &Arc<Hub>) {
        for (id, address) in self.store.games_awaiting_the_engine().await.unwrap_or_default() {
            let ticket = address.and_then(|address| self.pool.play.places.reserve(address).ok());
            tokio::spawn(Arc::clone(self).play_for_engine(id, ticket));
        }
    }

    async fn play_for_engine(self: Arc<Hub>, id: String, ticket: Option<Ticket>) {
        let Ok(room) = self.room(&id).await else { return };
        let address = ticket.as_ref().map_or(NO_ADDRESS, Ticket::address);
        let _seat = room.engine_seat.lock().await;
        while let Some(game) = room.game().ok().filter(|game| game.live.is_engines_turn()) {
            // A takeback, a resignation or a flag cancels the search.
            let is_overtaken = |later: &LiveGame| later.is_over() || later.last_takeback > game.live.revision;
            let attempt = async {
                if self.think_and_play(&room, &game, address).await.is_err() {
                    tokio::time::sleep(RETRY).await;
                }
            };
            tokio::select! {
                () = room.wait_until(is_overtaken) => {}
                () = attempt => {}
            }
        }
    }

    async fn think_and_play(
        self: &Arc<Hub>,
        room: &Arc<Room>,
        game: &Arc<HostedGame>,
        address: IpAddr,
    ) -> ApiResult<()> {
        let seen = Arc::clone(game);
        let task = Box::new(move |context: Context<_>| seen.live.engines_turn(Some(THINKING_TIME), context));
        let mut job = self.pool.play.run_on(self.warm.take(&room.id), address, self.work(task, Some));
        let turn = job.next().await.ok_or_else(ApiError::interrupted)??;
        // A limited strength reads nothing that an earlier search stored.
        if let Some((_, Strength::FULL)) = game.live.engine()
            && let Some(engine) = job.engine().await
        {
            self.warm.keep(room.id.clone(), engine);
        }
        self.apply(room, None, game.live.command_for(turn)).await.map(drop)
    }
}
