//! Runs the tournaments: announces the games that they begin, and ends those of players who have left.

use std::{sync::Arc, time::Duration};

use avalanche_app::tournament::Tournament;

use super::{Hub, feeds::News, to_the_end};
use crate::{error::ApiResult, store::Progress, time::wall_clock};

const AT_ONCE: usize = 64;
const RETRY: Duration = Duration::from_secs(1);
/// The calendar can jump, as when the machine wakes.
const LONGEST_NAP: Duration = Duration::from_secs(30);

impl Hub {
    pub async fn add_tournament(self: &Arc<Hub>, tournament: Tournament) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            hub.announce(hub.store.add_tournament(tournament).await?).await;
            hub.director.notify_one();
            Ok(())
        })
        .await
    }

    /// Makes the change, and gives the tournament once all that follows at once is done too.
    pub async fn change_tournament(
        self: &Arc<Hub>,
        id: String,
        change: impl FnOnce(&mut Tournament) -> ApiResult<()> + Send + 'static,
    ) -> ApiResult<Tournament> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            let mut progress = hub.store.change_tournament(id.clone(), change).await?;
            // The change is stored, so a failure from here on is no refusal: the director tries again.
            let tournament = loop {
                let (tournament, may_have_more) = hub.announce(progress).await;
                let next = if may_have_more {
                    hub.store.change_tournament(id.clone(), |_| Ok(())).await.ok()
                } else {
                    None
                };
                let Some(next) = next else { break tournament };
                progress = next;
            };
            hub.director.notify_one();
            Ok(tournament)
        })
        .await
    }

    pub async fn cancel_tournament(
        self: &Arc<Hub>,
        id: String,
        check: impl FnOnce(&Tournament) -> ApiResult<()> + Send + 'static,
    ) -> ApiResult<()> {
        let hub = Arc::clone(self);
        to_the_end(async move {
            hub.feeds.tell(hub.store.cancel_tournament(id, check).await?, &News::Challenges);
            Ok(())
        })
        .await
    }

    /// Tells too whether a game has begun or ended, after which the tournament may have more to do.
    async fn announce(self: &Arc<Hub>, progress: Progress) -> (Tournament, bool) {
        let Progress { tournament, begun, withdrawals, invitees } = progress;
        begun.iter().for_each(|game| self.begun(game, None));
        self.feeds.tell(invitees, &News::Challenges);
        let mut has_moved = !begun.is_empty();
        for (id, command) in withdrawals {
            has_moved |= async { self.apply(&self.room(&id).await?, None, command).await }.await.is_ok();
        }
        (tournament, has_moved)
    }

    pub(super) async fn direct_tournaments(self: Arc<Hub>) {
        loop {
            let nap = self.attend().await.map_or(RETRY, |nap| nap.min(LONGEST_NAP));
            let _ = tokio::time::timeout(nap, self.director.notified()).await;
        }
    }

    /// Gives the time until one is next due, or nothing after a failure.
    async fn attend(self: &Arc<Hub>) -> Option<Duration> {
        let (waiting, now) = (self.store.tournaments_to_attend(AT_ONCE).await.ok()?, wall_clock());
        let mut nap =
            Some(Duration::from_millis(waiting.first().map_or(u64::MAX, |(_, due)| due.saturating_sub(now))));
        for (id, _) in waiting.into_iter().take_while(|&(_, due)| due <= now) {
            let Ok(progress) = self.store.change_tournament(id, |_| Ok(())).await else {
                nap = None;
                continue;
            };
            let has_withdrawals = !progress.withdrawals.is_empty();
            let (_, has_moved) = self.announce(progress).await;
            nap = nap.filter(|_| has_moved || !has_withdrawals);
        }
        nap
    }
}
