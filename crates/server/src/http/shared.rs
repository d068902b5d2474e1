//! What all connections share.

use std::{net::IpAddr, sync::Arc, time::Duration};

use tokio::sync::{Semaphore, watch};

use super::{backlog::Backlog, quotas::Quotas};
use crate::{
    Config, courier::Pusher, error::ApiError, hub::Hub, limits, password::Passwords, rate_limit::Counter,
    secret::TokenHash, site::Site, system,
};

pub struct Shared {
    pub hub: Arc<Hub>,
    pub site: Site,
    pub pusher: Arc<Pusher>,
    pub(super) passwords: Passwords,
    pub(super) host_key: TokenHash,
    pub(super) takes_sign_ups: bool,
    pub(super) sends_mail: bool,
    pub(super) connections: Arc<Semaphore>,
    max_connections: u32,
    pub(super) refusals: Semaphore,
    pub(super) peers: Counter<IpAddr>,
    pub(super) quotas: Quotas,
    pub(super) backlog: Arc<Backlog>,
    stop: watch::Sender<bool>,
}

impl Shared {
    pub fn new(hub: Arc<Hub>, site: Site, pusher: Pusher, host_key: &str, config: &Config) -> Arc<Shared> {
        let max_connections = system::allow_connections(config.max_connections.clamp(1, 1 << 20) as usize);
        Arc::new(Shared {
            hub,
            site,
            pusher: pusher.into(),
            passwords: Passwords::new(),
            host_key: TokenHash::of(host_key),
            takes_sign_ups: config.max_sign_ups > 0,
            sends_mail: config.mail.is_some(),
            connections: Arc::new(Semaphore::new(max_connections)),
            max_connections: max_connections as u32,
            refusals: Semaphore::new(limits::REFUSALS_AT_ONCE),
            peers: Counter::default(),
            quotas: Quotas::new(config),
            backlog: Backlog::new(limits::UNSENT_BYTES, limits::UNSENT_BYTES_AN_ADDRESS).into(),
            stop: watch::Sender::new(false),
        })
    }

    /// Completes once the server is told to stop.
    pub async fn stopping(&self) {
        let _ = self.stop.subscribe().wait_for(|&stop| stop).await;
    }

    /// Tells every connection to finish what it is doing, and waits until all have closed.
    pub async fn close_connections(&self) {
        self.stop.send_replace(true);
        let _ = self.connections.acquire_many(self.max_connections).await;
    }
}

pub(super) fn too_many_connections() -> ApiError {
    ApiError::too_many("the server has too many connections: try again shortly", Duration::from_secs(5))
}
