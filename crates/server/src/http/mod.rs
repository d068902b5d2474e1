//! The routes. Those under `/api/` are for ever, and docs/api.md describes them; `/internal/` is the page's.

mod analysis;
mod archive;
mod assets;
mod extract;
mod games;
mod guard;
mod import;
pub mod listen;
mod live;
mod page;
mod site;

use std::{net::IpAddr, sync::Arc, time::Duration};

use avalanche_rules::Color;
use axum::{
    Router, middleware,
    routing::{get, post, put},
};
pub use extract::{Client, JsonBody, read_body};
pub use site::{ParsePublicUrlError, PublicUrl, Site};
use tokio::sync::{Semaphore, watch};

use crate::{
    Config,
    error::ApiError,
    hub::Hub,
    limits::{self, Quota, Rate, Tally},
    system,
};

/// All that a handler can reach.
pub struct App {
    pub hub: Arc<Hub>,
    pub site: Site,
    connections: Arc<Semaphore>,
    max_connections: u32,
    refusals: Semaphore,
    peers: Tally<IpAddr>,
    watchers: Tally<IpAddr>,
    new_games: Rate<IpAddr>,
    remarks: Rate<(String, Color)>,
    uploaded_bytes: Rate<IpAddr>,
    pub puzzle_results: Rate<IpAddr>,
    uploads: Arc<Semaphore>,
    large_requests: Quota,
    stop: watch::Sender<bool>,
}

impl App {
    pub fn new(hub: Arc<Hub>, site: Site, config: &Config) -> Arc<App> {
        const HOUR: Duration = Duration::from_secs(3600);
        let max_connections = system::allow_connections(config.max_connections.clamp(1, 1 << 20) as usize);
        Arc::new(App {
            hub,
            site,
            connections: Arc::new(Semaphore::new(max_connections)),
            max_connections: max_connections as u32,
            refusals: Semaphore::new(limits::REFUSALS_AT_ONCE),
            peers: Tally::default(),
            watchers: Tally::default(),
            new_games: Rate::new(config.max_new_games, HOUR),
            remarks: Rate::new(limits::REMARKS_A_MINUTE, Duration::from_secs(60)),
            uploaded_bytes: Rate::new(limits::UPLOADED_BYTES_AN_HOUR, HOUR),
            puzzle_results: Rate::new(limits::PUZZLE_RESULTS_AN_HOUR, HOUR),
            uploads: Arc::new(Semaphore::new(limits::UPLOADS_AT_ONCE)),
            large_requests: Quota::new(
                "large requests",
                limits::LARGE_REQUESTS,
                limits::LARGE_REQUESTS_AN_ADDRESS,
            ),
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

fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/health", get(games::health))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(live::game))
        .route("/api/games/{id}/live", get(live::public_socket))
        .route("/api/games/{id}/pgn", get(games::pgn))
        .route("/api/games/{id}/legal-turns", get(games::legal_turns))
        .route("/api/games/{id}/join", post(games::join))
        .route("/api/games/{id}/turns", post(games::play))
        .route("/api/games/{id}/resign", post(games::resign))
        .route("/api/games/{id}/abort", post(games::abort))
        .route("/api/games/{id}/offers/{offer}", post(games::offer).delete(games::drop_offer))
        .route("/api/games/{id}/messages", get(games::messages).post(games::say))
        .route("/internal/server", get(page::server))
        .route("/internal/position", post(page::position))
        .route("/internal/read-turn", post(page::read_turn))
        .route("/internal/games/{id}", get(page::screen))
        .route("/internal/games/{id}/live", get(live::page_socket))
        .route("/internal/games/{id}/hint", post(page::hint))
        .route("/internal/games/{id}/claim", post(page::claim))
        .route("/internal/games/{id}/invitation", get(page::invitation))
        .route("/internal/games/{id}/private-link", get(page::private_link))
        .route("/internal/my-games", get(archive::list).post(archive::save_new))
        .route("/internal/my-games/import", post(import::import))
        .route("/internal/my-games/export", get(archive::export))
        .route("/internal/my-games/{id}", get(archive::open).put(archive::save_over).delete(archive::delete))
        .route("/internal/my-games/{id}/tags", put(archive::edit_tags))
        .merge(crate::study::routes())
        .merge(crate::puzzles::routes())
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(&app), guard::guard))
        .with_state(app)
}
