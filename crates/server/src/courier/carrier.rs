//! What every channel has in common.

use std::time::Duration;

use crate::store::{Channel, Outgoing, Store, StoreError};

/// What came of one attempt.
pub enum Delivery {
    /// It has arrived, or has nowhere to go any more.
    Done,
    /// It must wait its turn for so long.
    Later(Duration),
    /// It is tried again until it arrives.
    Failed(String),
    /// The other end said no. That may be the host's settings, so it is tried again for a day.
    Refused(String),
}

/// One way of reaching players.
pub trait Carrier: Send + Sync + 'static {
    const CHANNEL: Channel;
    const AT_ONCE: usize;

    fn deliver(
        &self,
        store: &Store,
        outgoing: &Outgoing,
    ) -> impl Future<Output = Result<Delivery, StoreError>> + Send;
}
