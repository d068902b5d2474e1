//! Empties the outbox. Each channel has a task of its own, so one that is down holds up no other, and no turn.

mod carrier;
mod mail;
mod push;

use std::{sync::Arc, time::Duration};

use carrier::{Carrier, Delivery};
pub use mail::{Mail, ParseMailError, checked_address};
pub use push::{Pusher, checked_subscription};
use tokio::sync::Semaphore;

use crate::{
    hub::Hub,
    store::{Channel, Outgoing},
};

const RETRY: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// With the waits between them, about a day.
const REFUSALS: u32 = 150;

/// Links in mail begin with `base`.
pub fn start(hub: &Arc<Hub>, mail: Option<&Mail>, base: String, pusher: Arc<Pusher>) {
    tokio::spawn(fan_out(Arc::clone(hub), mail.is_some()));
    tokio::spawn(carry(Arc::clone(hub), pusher));
    if let Some(mail) = mail {
        tokio::spawn(carry(Arc::clone(hub), Arc::new(mail::Mailer::new(mail.clone(), base))));
    }
}

async fn fan_out(hub: Arc<Hub>, sends_mail: bool) {
    loop {
        until_due(&hub, None).await;
        if hub.store.fan_out(sends_mail).await.is_err() {
            tokio::time::sleep(RETRY).await;
        }
    }
}

async fn carry<C: Carrier>(hub: Arc<Hub>, carrier: Arc<C>) {
    while hub.store.release_claims(C::CHANNEL).await.is_err() {
        tokio::time::sleep(RETRY).await;
    }
    let places = Arc::new(Semaphore::new(C::AT_ONCE));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        until_due(&hub, Some(C::CHANNEL)).await;
        let Ok(Some(outgoing)) = hub.store.claim(C::CHANNEL).await else {
            tokio::time::sleep(RETRY).await;
            continue;
        };
        let (hub, carrier) = (Arc::clone(&hub), Arc::clone(&carrier));
        tokio::spawn(async move {
            attempt(&hub, &*carrier, &outgoing).await;
            drop(place);
        });
    }
}

async fn attempt<C: Carrier>(hub: &Hub, carrier: &C, outgoing: &Outgoing) {
    let delivery = carrier.deliver(&hub.store, outgoing).await;
    let delivery = delivery.unwrap_or_else(|error| Delivery::Failed(error.to_string()));
    let (channel, attempts) = (C::CHANNEL, outgoing.attempts + 1);
    let again = match delivery {
        Delivery::Done => None,
        Delivery::Later(wait) => Some((wait, outgoing.attempts)),
        Delivery::Refused(cause) if attempts >= REFUSALS => {
            tracing::error!(?channel, attempts, cause, "cannot deliver: given up");
            None
        }
        Delivery::Failed(cause) | Delivery::Refused(cause) => {
            if attempts.is_power_of_two() {
                tracing::warn!(?channel, attempts, cause, "cannot deliver: will try again");
            }
            Some((LONGEST_WAIT.min(RETRY * 2u32.pow(outgoing.attempts.min(16))), attempts))
        }
    };
    let again = again.map(|(wait, attempts)| (hub.now() + wait.as_millis() as u64, attempts));
    // Until this is stored it would be sent again.
    while hub.store.after_attempt(outgoing.id, again).await.is_err() {
        tokio::time::sleep(RETRY).await;
    }
}

async fn until_due(hub: &Hub, channel: Option<Channel>) {
    let mut bell = hub.store.watch_outbox();
    loop {
        let wait = match hub.store.next_due(channel).await {
            Ok(Some(due)) if due <= hub.now() => return,
            Ok(due) => due.map_or(LONGEST_WAIT, |due| Duration::from_millis(due.saturating_sub(hub.now()))),
            Err(_) => RETRY,
        };
        let _ = tokio::time::timeout(wait, bell.changed()).await;
    }
}
