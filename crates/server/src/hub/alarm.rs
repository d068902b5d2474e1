//! Wakes the watcher of flags when a deadline comes before the one that it waits for.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::Notify;

#[derive(Default)]
pub(super) struct Alarm {
    pub earliest: AtomicU64,
    pub bell: Notify,
}

impl Alarm {
    pub(super) fn set(&self, deadline: Option<u64>) {
        if deadline.is_some_and(|deadline| deadline < self.earliest.load(Ordering::SeqCst)) {
            self.bell.notify_one();
        }
    }
}
