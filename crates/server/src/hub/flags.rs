//! Ends games on time, and keeps the stored uptime fresh while a clock runs.

use std::{
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use avalanche_app::live::{Command, DAY_MS};
use tokio::task::JoinSet;

use super::Hub;
use crate::error::ApiResult;

const FLAGS_AT_ONCE: usize = 64;
const RETRY: Duration = Duration::from_secs(1);

impl Hub {
    pub(super) async fn watch_flags(self: Arc<Hub>) {
        let mut last_beat = Instant::now();
        loop {
            self.alarm.earliest.store(u64::MAX, Ordering::SeqCst);
            let left = match self.drop_fallen_flags().await {
                Ok(Some(deadline)) => {
                    self.alarm.earliest.store(deadline, Ordering::SeqCst);
                    Duration::from_millis(deadline.saturating_sub(self.now()))
                }
                Ok(None) => {
                    self.alarm.bell.notified().await;
                    continue;
                }
                Err(_) => RETRY,
            };
            // After a crash, whoever was thinking gets back the time since the last beat.
            let is_slow = left > Duration::from_millis(DAY_MS / 4) && self.store.is_healthy();
            let beat = Duration::from_secs(if is_slow { 60 } else { 1 });
            if last_beat.elapsed() >= beat {
                last_beat = Instant::now();
                let _ = self.store.heartbeat().await;
                continue;
            }
            let nap = left.min(beat.saturating_sub(last_beat.elapsed()));
            let _ = tokio::time::timeout(nap, self.alarm.bell.notified()).await;
        }
    }

    /// Returns the next deadline, or one that has passed if there may be more of them.
    async fn drop_fallen_flags(self: &Arc<Hub>) -> ApiResult<Option<u64>> {
        let (deadlines, now) = (self.store.next_deadlines(FLAGS_AT_ONCE).await?, self.now());
        let earliest = deadlines.first().map(|&(_, deadline)| deadline);
        let mut endings = JoinSet::new();
        for (id, _) in deadlines.into_iter().take_while(|&(_, deadline)| deadline <= now) {
            let hub = Arc::clone(self);
            endings.spawn(async move {
                hub.apply(&hub.room(&id).await?, None, Command::CheckFlag).await.map(drop)
            });
        }
        endings.join_all().await.into_iter().collect::<ApiResult<()>>()?;
        Ok(earliest)
    }
}
