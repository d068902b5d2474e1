//! Makes, ends and accepts challenges, and tells those whom they concern.

use std::{sync::Arc, time::Duration};

use avalanche_app::club::Challenge;
use avalanche_rules::Color;
use fastrand::Rng;

use super::{Hub, feeds::News, to_the_end};
use crate::{
    account::{Account, shown},
    error::{ApiError, ApiResult},
    hosted::{Holder, HostedGame},
    secret::{Key, new_id},
    store::StoredChallenge,
    time::wall_clock,
};

const SWEEP_EVERY: Duration = Duration::from_secs(15);

impl Hub {
    pub async fn challenge(self: &Arc<Hub>, challenge: StoredChallenge) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            let parties = challenge.parties();
            hub.store.add_challenge(challenge).await?;
            hub.feeds.tell(parties, &News::Challenges);
            Ok(())
        })
        .await
    }

    /// Withdraws it or declines it.
    pub async fn drop_challenge(self: &Arc<Hub>, challenge: StoredChallenge, by: u64) -> ApiResult<()> {
        if challenge.parties().all(|party| party != by) {
            return Err(ApiError::forbidden("that challenge is not from you or to you"));
        }
        let hub = Arc::clone(self);
        to_the_end(async move {
            let parties = challenge.parties();
            hub.store.drop_challenge(challenge.id).await?.then_some(()).ok_or_else(StoredChallenge::gone)?;
            hub.feeds.tell(parties, &News::Challenges);
            Ok(())
        })
        .await
    }

    /// Gives the game's id.
    pub async fn accept(self: &Arc<Hub>, challenge: StoredChallenge, taker: Account) -> ApiResult<String> {
        let StoredChallenge { maker, target, terms, .. } = &challenge;
        if maker.id == taker.id {
            return Err(ApiError::conflict("that challenge is your own"));
        } else if target.as_ref().is_some_and(|&(target, _)| target != taker.id) {
            return Err(ApiError::forbidden("that challenge is to someone else"));
        } else if !terms.admits(shown(taker.rating).value) {
            return Err(ApiError::forbidden("your rating is outside that challenge's range"));
        }
        let (members, now) = ([maker.member(), taker.member()], self.now());
        let (live, color) = terms.begin(new_id(), members, (wall_clock(), now), &mut Rng::new())?;
        let holders = [(color, maker), (!color, &taker)]
            .map(|(color, account)| Holder { color, key: Key::without_token(account.visitor) });
        let (hub, game) = (Arc::clone(self), Arc::new(HostedGame { live, holders: holders.into() }));
        to_the_end(async move {
            let change = hub.change(None, &game, Color::ALL.map(|side| side != color), None);
            let parties = hub.store.accept_challenge(challenge, taker, change).await?;
            hub.begun(&game, None);
            hub.feeds.tell(parties, &News::Challenges);
            Ok(game.live.id.clone())
        })
        .await
    }

    pub fn describe(&self, challenges: Vec<StoredChallenge>) -> Vec<Challenge> {
        let describe = |StoredChallenge { id, maker, target, terms, created }| Challenge {
            id,
            to: target.map(|(_, name)| name),
            terms,
            rating: shown(maker.rating),
            bot: maker.is_bot,
            online: self.feeds.is_online(maker.id),
            from: maker.name,
            created,
        };
        challenges.into_iter().map(describe).collect()
    }

    pub(super) async fn sweep_challenges(self: Arc<Hub>) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            let parties = self.store.sweep_challenges(self.feeds.online()).await.unwrap_or_default();
            self.feeds.tell(parties, &News::Challenges);
        }
    }
}
