//! The quotas and rate limits on each client.

use std::{
    net::IpAddr,
    time::{Duration, Instant},
};

use avalanche_rules::Color;

use super::client::Client;
use crate::{
    Config,
    error::{ApiError, ApiResult},
    limits,
    rate_limit::{Counted, Counter, Quota, RateLimit},
};

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

/// Each method fails with 429.
pub struct Quotas {
    pub large_requests: Quota,
    pub imports: Quota,
    watchers: Counter<IpAddr>,
    new_games: RateLimit<IpAddr>,
    messages: RateLimit<(String, Color)>,
    uploaded_bytes: RateLimit<IpAddr>,
    puzzle_results: RateLimit<IpAddr>,
}

impl Quotas {
    pub fn new(config: &Config) -> Quotas {
        Quotas {
            large_requests: Quota::new(
                "large requests",
                limits::LARGE_REQUESTS,
                limits::LARGE_REQUESTS_AN_ADDRESS,
            ),
            imports: Quota::new("imports", limits::IMPORTS, limits::IMPORTS_AN_ADDRESS),
            watchers: Counter::default(),
            new_games: RateLimit::new(config.max_new_games, HOUR),
            messages: RateLimit::new(limits::MESSAGES_A_MINUTE, MINUTE),
            uploaded_bytes: RateLimit::new(limits::UPLOADED_BYTES_AN_HOUR, HOUR),
            puzzle_results: RateLimit::new(limits::PUZZLE_RESULTS_AN_HOUR, HOUR),
        }
    }

    /// For a socket, or a request that waits for a game to change.
    pub fn watcher(&self, client: &Client) -> ApiResult<Counted<IpAddr>> {
        let refuse = || ApiError::too_many("your address is following too many games at once", MINUTE / 4);
        self.watchers.take(client.address, limits::connections_from(client.address)).ok_or_else(refuse)
    }

    pub fn new_game(&self, client: &Client) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("too many new games from your address: try again later", wait);
        self.new_games.spend(client.address, 1, Instant::now()).map_err(refuse)
    }

    pub fn message_or_offer(&self, game: &str, seat: Color) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("too many messages and offers: wait a moment", wait);
        self.messages.spend((game.into(), seat), 1, Instant::now()).map_err(refuse)
    }

    pub fn upload(&self, client: &Client, bytes: usize) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("your address has uploaded too much: try again later", wait);
        self.uploaded_bytes.spend(client.address, bytes as u32, Instant::now()).map_err(refuse)
    }

    pub fn puzzle_result(&self, client: &Client) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("too many puzzles from your address: try again later", wait);
        self.puzzle_results.spend(client.address, 1, Instant::now()).map_err(refuse)
    }
}
