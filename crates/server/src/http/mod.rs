//! The HTTP side: connections, the checks on each request, and the handlers. `routes` lists them all.

mod allowances;
mod analysis;
mod archive;
mod assets;
mod copies;
mod extract;
mod games;
mod guard;
mod import;
pub mod listen;
mod live;
mod offers;
mod outbox;
mod page;
mod puzzles;
mod routes;
mod site;
mod socket;
mod study;

use std::{net::IpAddr, sync::Arc, time::Duration};

use allowances::Allowances;
use extract::{Client, GameBody, JsonBody, read_body};
use outbox::Outbox;
pub use site::{ParsePublicUrlError, PublicUrl, Site};
use tokio::sync::{Semaphore, watch};

use crate::{Config, error::ApiError, hub::Hub, limits, ration::Tally, system};

/// All that a handler can reach.
pub struct App {
    pub hub: Arc<Hub>,
    pub site: Site,
    connections: Arc<Semaphore>,
    max_connections: u32,
    refusals: Semaphore,
    peers: Tally<IpAddr>,
    allowances: Allowances,
    outbox: Outbox,
    stop: watch::Sender<bool>,
}

impl App {
    pub fn new(hub: Arc<Hub>, site: Site, config: &Config) -> Arc<App> {
        let max_connections = system::allow_connections(config.max_connections.clamp(1, 1 << 20) as usize);
        Arc::new(App {
            hub,
            site,
            connections: Arc::new(Semaphore::new(max_connections)),
            max_connections: max_connections as u32,
            refusals: Semaphore::new(limits::REFUSALS_AT_ONCE),
            peers: Tally::default(),
            allowances: Allowances::new(config),
            outbox: Outbox::new(limits::UNSENT_BYTES, limits::UNSENT_BYTES_AN_ADDRESS),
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

fn too_many_connections() -> ApiError {
    ApiError::too_many("the server has too many connections: try again shortly", Duration::from_secs(5))
}
