//! How to run a server.

use std::{net::SocketAddr, path::PathBuf};

use crate::{courier::Mail, site::PublicUrl};

/// How to run a server. Start from [`Config::new`], and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder for the database. It is made if it does not exist.
    pub data: PathBuf,
    /// Where to listen. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// Whether to take another port if that one is busy.
    pub any_port: bool,
    /// Where others reach the server. Links begin with it, and its host name is served.
    pub public_url: Option<PublicUrl>,
    /// The most connections at once. The system may allow fewer.
    pub max_connections: u32,
    /// The most new games an hour from one address.
    pub max_new_games: u32,
    /// The most new accounts an hour from one address. With 0, only the host makes accounts.
    pub max_sign_ups: u32,
    /// How to send mail. Without it there is none, and all else works.
    pub mail: Option<Mail>,
    /// For tests: every push message goes here, by plain HTTP, in place of its browser's service.
    #[doc(hidden)]
    pub push_stand_in: Option<SocketAddr>,
}

impl Config {
    /// The port that is tried first.
    pub const PORT: u16 = 1977;
    /// The usual [`max_connections`](Config::max_connections).
    pub const MAX_CONNECTIONS: u32 = 10_000;
    /// The usual [`max_new_games`](Config::max_new_games).
    pub const MAX_NEW_GAMES: u32 = 3_000;
    /// The usual [`max_sign_ups`](Config::max_sign_ups).
    pub const MAX_SIGN_UPS: u32 = 200;

    /// A server for this computer alone, on [`PORT`](Config::PORT) or else on another.
    pub fn new(data: impl Into<PathBuf>) -> Config {
        Config {
            data: data.into(),
            listen: ([127, 0, 0, 1], Config::PORT).into(),
            any_port: true,
            public_url: None,
            max_connections: Config::MAX_CONNECTIONS,
            max_new_games: Config::MAX_NEW_GAMES,
            max_sign_ups: Config::MAX_SIGN_UPS,
            mail: None,
            push_stand_in: None,
        }
    }
}

// Programs may rely on these, so no new field may take one away.
const _: () = {
    const fn keeps<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    keeps::<Config>();
};
