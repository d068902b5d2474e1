//! The engine as a player.

use std::{net::IpAddr, sync::Arc, time::Duration};

use avalanche_engine::{Clock, Control, Engine, Limits};
use avalanche_rules::{Game, Turn};
use avalanche_study::{Mark, book};

use super::{Hub, Room};
use crate::{
    api::NewTurn,
    error::{ApiError, ApiResult},
    queue::NO_ADDRESS,
    ration::Ticket,
    table::Table,
};

const THINKING_TIME: Duration = Duration::from_millis(1500);
const HINT_TIME: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(1);
/// For storing the turn.
const OVERHEAD: Duration = Duration::from_millis(100);

impl Hub {
    /// Has the engine play, if it is its turn. The ticket keeps its place in the queue until then.
    pub(super) fn wake_engine(self: &Arc<Hub>, table: &Table, ticket: Option<Ticket>) {
        if table.is_engines_turn() {
            tokio::spawn(Arc::clone(self).play_for_engine(table.id.clone(), ticket));
        }
    }

    /// Gives each turn that the engine owes the place in the queue that it had before the start.
    pub(super) async fn resume_engine_games(self: &Arc<Hub>) {
        for (id, address) in self.store.games_awaiting_the_engine().await.unwrap_or_default() {
            let ticket = address.and_then(|address| self.pool.play.places.reserve(address).ok());
            tokio::spawn(Arc::clone(self).play_for_engine(id, ticket));
        }
    }

    /// The best of the `begun` turns, or of all if there is none; and a better one, if they are all mistakes.
    pub async fn hint(
        &self,
        table: Arc<Table>,
        begun: Vec<Turn>,
        address: IpAddr,
    ) -> ApiResult<(Turn, Option<Turn>)> {
        let mut job = self.pool.play.submit(address, move |engine, worker| {
            worker.send(advise(engine, &table.game, begun, &worker.control));
        })?;
        job.next().await.flatten().ok_or_else(ApiError::interrupted)
    }

    async fn play_for_engine(self: Arc<Hub>, id: String, ticket: Option<Ticket>) {
        let Ok(room) = self.room(&id).await else { return };
        let address = ticket.as_ref().map_or(NO_ADDRESS, Ticket::address);
        let _seat = room.engine_seat.lock().await;
        while let Some(table) = room.table().ok().filter(|table| table.is_engines_turn()) {
            // A takeback, a resignation or a flag cancels the search.
            let is_overtaken = |later: &Table| later.is_over() || later.last_takeback > table.revision;
            let attempt = async {
                if self.think_and_play(&room, Arc::clone(&table), address).await.is_err() {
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
        table: Arc<Table>,
        address: IpAddr,
    ) -> ApiResult<()> {
        let (side, ply, revision) = (table.side_to_move(), table.game.turns().len(), table.revision);
        let uptime = Arc::clone(&self.store.uptime);
        let mut job = self.pool.play.run(address, move |engine, worker| {
            let mut limits = Limits::default();
            limits.level = table.players[side.index()].level.unwrap_or_default();
            limits.seed = fastrand::u64(..);
            limits.time = Some(THINKING_TIME);
            limits.overhead = OVERHEAD;
            limits.clock = table.clock.map(|clock| {
                let remaining = Duration::from_millis(clock.remaining(side, uptime.now()));
                Clock::new(remaining, Duration::from_millis(clock.control.increment()))
            });
            let search = || engine.search(&table.game, &limits, &worker.control, |_| {}).best();
            worker.send(book::pick(table.game.position(), limits.level, limits.seed).or_else(search));
        });
        let turn = job.next().await.flatten().ok_or_else(ApiError::interrupted)?;
        let turn = NewTurn { ply, turn: turn.to_string(), revision: Some(revision) };
        self.update(room, move |table, now| Ok(table.play(side, &turn, now)?)).await.map(drop)
    }
}

fn advise(
    engine: &mut Engine,
    game: &Game,
    begun: Vec<Turn>,
    control: &Control,
) -> Option<(Turn, Option<Turn>)> {
    let mut search = |turns| {
        let mut limits = Limits::default();
        (limits.time, limits.turns) = (Some(HINT_TIME), turns);
        let report = engine.search(game, &limits, control, |_| {});
        report.best().zip(report.score())
    };
    let (best, best_score) = search(Vec::new())?;
    if begun.is_empty() || begun.contains(&best) {
        return Some((best, None));
    }
    let (turn, score) = search(begun)?;
    let loss = best_score.expected_points() - score.expected_points();
    Some((turn, (loss >= Mark::Mistake.threshold()).then_some(best)))
}
