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
    name::Name,
    rate_limit::{Charge, Counted, Counter, Quota, RateLimit},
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
    sign_ups: RateLimit<IpAddr>,
    guesses_from: RateLimit<IpAddr>,
    guesses_at: RateLimit<String>,
    link_mails_from: RateLimit<IpAddr>,
    link_mails_for: RateLimit<String>,
    challenges: RateLimit<u64>,
    tournaments: RateLimit<u64>,
    tournament_actions: RateLimit<u64>,
    reports: RateLimit<u64>,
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
            sign_ups: RateLimit::new(config.max_sign_ups, HOUR),
            guesses_from: RateLimit::new(limits::GUESSES_AN_HOUR_AN_ADDRESS, HOUR),
            guesses_at: RateLimit::new(limits::GUESSES_AN_HOUR_A_NAME, HOUR),
            link_mails_from: RateLimit::new(limits::LINK_MAILS_AN_HOUR_AN_ADDRESS, HOUR),
            link_mails_for: RateLimit::new(limits::LINK_MAILS_AN_HOUR, HOUR),
            challenges: RateLimit::new(limits::CHALLENGES_AN_HOUR, HOUR),
            tournaments: RateLimit::new(limits::TOURNAMENTS_AN_HOUR, HOUR),
            tournament_actions: RateLimit::new(limits::TOURNAMENT_ACTIONS_AN_HOUR, HOUR),
            reports: RateLimit::new(limits::REPORTS_AN_HOUR, HOUR),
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

    pub fn sign_up(&self, client: &Client) -> ApiResult<Charge<'_, IpAddr>> {
        let refuse = |wait| ApiError::too_many("too many sign-ups from your address: try again later", wait);
        self.sign_ups.charge(client.address).map_err(refuse)
    }

    /// It is charged before the password is checked, or many at once would all be let through.
    pub fn guess(&self, client: &Client, name: &str) -> ApiResult<(Charge<'_, IpAddr>, Charge<'_, String>)> {
        let refuse = |wait: Duration| {
            ApiError::too_many(
                format!("too many wrong passwords: try again in {} min", wait.as_secs() / 60 + 1),
                wait,
            )
        };
        let from = self.guesses_from.charge(client.address).map_err(refuse)?;
        Ok((from, self.guesses_at.charge(Name::typed(name).folded()).map_err(refuse)?))
    }

    /// For an owner whose password has been reset.
    pub fn forgive_guesses(&self, name: &str) {
        self.guesses_at.refund(&Name::typed(name).folded(), limits::GUESSES_AN_HOUR_A_NAME);
    }

    /// For a mail that confirms an address or resets a password.
    pub fn link_mail(&self, client: &Client, subject: &str) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("too many mails have been asked for: try again later", wait);
        let from = self.link_mails_from.charge(client.address).map_err(refuse)?;
        self.link_mails_for.spend(subject.into(), 1, Instant::now()).map(|()| from.keep()).map_err(refuse)
    }

    pub fn challenges(&self, account: u64, count: usize) -> ApiResult<()> {
        let refuse = |wait| {
            ApiError::too_many("you have made too many challenges and invitations: try again later", wait)
        };
        self.challenges.spend(account, count as u32, Instant::now()).map_err(refuse)
    }

    pub fn tournament(&self, account: u64) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("you have set up too many tournaments: try again later", wait);
        self.tournaments.spend(account, 1, Instant::now()).map_err(refuse)
    }

    pub fn tournament_action(&self, account: u64) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("too many changes to tournaments: try again later", wait);
        self.tournament_actions.spend(account, 1, Instant::now()).map_err(refuse)
    }

    pub fn report(&self, account: u64) -> ApiResult<()> {
        let refuse = |wait| ApiError::too_many("you have made too many reports: try again later", wait);
        self.reports.spend(account, 1, Instant::now()).map_err(refuse)
    }
}
