//! What a change to an account does to its games.

use std::{sync::Arc, time::Duration};

use avalanche_app::{hosting::Message, live::Command, view::Side};
use avalanche_rules::Color;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Hub, Room, feeds::News, to_the_end};
use crate::{
    account::{Account, AccountState},
    error::{ApiError, ApiResult},
    hosted::HostedGame,
    secret::Visitor,
};

const GAMES_AT_ONCE: usize = 32;
const SETTLE_EVERY: Duration = Duration::from_secs(30);

impl Hub {
    /// Gives an account all that a browser has. What a failure leaves behind comes along at the next sign-in.
    pub async fn adopt(self: &Arc<Hub>, browser: Visitor, account: Account) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            hub.store.move_puzzle_results(browser, account.visitor).await?;
            hub.store.move_records(browser, Some(account.visitor)).await?;
            let adopt = |room| {
                let (hub, account) = (Arc::clone(&hub), account.clone());
                async move {
                    hub.update(&room, None, move |game, now| game.adopt(browser, &account, now))
                        .await
                        .map(drop)
                }
            };
            hub.in_each(hub.store.played_games(browser, None).await?, adopt).await
        })
        .await
    }

    pub async fn set_state(self: &Arc<Hub>, account: u64, state: AccountState) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            let challenges = hub.store.own_challenges(account).await?;
            hub.store.set_state(account, state).await?;
            hub.director.notify_one();
            hub.feeds.tell([account], &News::Sessions);
            hub.feeds.tell(challenges.iter().flat_map(|challenge| challenge.parties()), &News::Challenges);
            hub.settle(account).await
        })
        .await
    }

    pub async fn set_vacation(self: &Arc<Hub>, account: u64, days: u32) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            let has_changed = hub.store.set_vacation(account, days).await?;
            if has_changed { hub.settle(account).await } else { Ok(()) }
        })
        .await
    }

    /// Finishes what a crash or a full disk has cut short.
    pub(super) async fn keep_settling(self: Arc<Hub>) {
        loop {
            for account in self.store.unsettled_accounts().await.unwrap_or_default() {
                let _ = self.settle(account).await;
            }
            tokio::time::sleep(SETTLE_EVERY).await;
        }
    }

    /// Only games in play follow their members' vacations, and this one is about to be.
    pub(super) async fn catch_up_on_vacations(&self, game: &mut HostedGame) -> ApiResult<()> {
        for member in game.live.members.iter_mut().flatten() {
            member.away_until = self.store.account(member.id).await?.map_or(0, |account| account.away_until);
        }
        Ok(())
    }

    /// Makes an account's games follow its state and its vacation. Doing so twice does no harm.
    pub async fn settle(self: &Arc<Hub>, id: u64) -> ApiResult<()> {
        while let Some(account) = self.store.account(id).await? {
            let games = match account.state {
                AccountState::Open => self.store.games_in_play(account.visitor).await?,
                _ => self.store.played_games(account.visitor, Some(id)).await?,
            };
            self.in_each(games, |room| Arc::clone(self).settle_game(room, account.clone())).await?;
            if account.state == AccountState::Deleted {
                self.store.move_records(account.visitor, None).await?;
            }
            if self.store.settled(account).await? {
                break;
            }
        }
        Ok(())
    }

    async fn settle_game(self: Arc<Hub>, room: Arc<Room>, account: Account) -> ApiResult<()> {
        let seats = room.game()?.seats_of(&account);
        for &seat in &seats {
            if account.state == AccountState::Open {
                self.apply(&room, None, Command::Away { seat, until: account.away_until }).await?;
            } else {
                self.update(&room, None, move |game, now| game.forfeit(seat, now)).await?;
            }
        }
        if account.state == AccountState::Deleted {
            for &seat in &seats {
                self.erase_messages(&room, seat).await?;
            }
            self.update(&room, None, move |game, now| game.forget(account.visitor, &seats, now)).await?;
        }
        Ok(())
    }

    async fn erase_messages(&self, room: &Room, seat: Color) -> ApiResult<()> {
        let (_writing, side) = (room.writing.lock().await, Side::from(seat));
        if room.state().messages.iter().any(|message| message.side == side) {
            self.store.erase_messages(room.id.clone(), side).await?;
            room.state.send_modify(|state| {
                let own =
                    Arc::make_mut(&mut state.messages).iter_mut().filter(|message| message.side == side);
                own.for_each(|message| message.text = Message::ERASED.into());
            });
        }
        Ok(())
    }

    /// A game that has been deleted meanwhile needs nothing.
    async fn in_each<Work: Future<Output = ApiResult<()>>>(
        &self,
        games: Vec<String>,
        work: impl Fn(Arc<Room>) -> Work,
    ) -> ApiResult<()> {
        let work = &work;
        let in_one = |id: String| async move {
            let done = async { work(self.room(&id).await?).await };
            done.await.or_else(|error: ApiError| if error.is_not_found() { Ok(()) } else { Err(error) })
        };
        stream::iter(games).map(in_one).buffer_unordered(GAMES_AT_ONCE).try_collect().await
    }
}
