//! Games of Avalanche chess over HTTP, and their storage.
//!
//! A [`Server`] serves the browser page and the HTTP API, and keeps its games in one folder. Bots and
//! scripts play through that API, which `docs/api.md` in the repository describes.
//!
//! ```
//! use avalanche_server::{Config, Server};
//! use serde_json::Value;
//!
//! let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path());
//! config.listen.set_port(0);
//! let server = Server::start(&config)?;
//!
//! let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
//! let answer = client.post(format!("{}/api/games", server.url())).send(r#"{"opponent": "engine"}"#)?;
//! let seat: Value = serde_json::from_reader(answer.into_body().into_reader())?;
//! assert_eq!(seat["color"], "white");
//!
//! // A backup is safe while the server runs.
//! let games = avalanche_server::backup(&config.data, &folder.path().join("backup.sqlite"))?;
//! assert_eq!(games, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Dropping the server stops it. One server uses a folder at a time, and a second is told of the first:
//!
//! ```
//! use avalanche_server::{Config, DataError, Server, StartError};
//!
//! # let folder = tempfile::tempdir()?;
//! # let mut config = Config::new(folder.path());
//! # config.listen.set_port(0);
//! let first = Server::start(&config)?;
//! let Err(StartError::Data(DataError::InUse { url, .. })) = Server::start(&config) else { panic!() };
//! assert_eq!(url, Some(first.url()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It logs through `tracing`, and never logs a token or a cookie.

mod account;
mod config;
mod courier;
mod endings;
mod error;
mod host;
mod hosted;
mod http;
mod hub;
mod limits;
mod name;
mod order;
mod outbound;
mod password;
mod pool;
mod queue;
mod rate_limit;
mod reminder;
mod secret;
mod server;
mod site;
mod store;
mod system;
mod time;
mod tournament_news;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use config::Config;
pub use courier::{Mail, ParseMailError};
pub use server::{Server, StartError};
pub use site::{ParsePublicUrlError, PublicUrl};
pub use store::{DataError, backup};

/// What only our own program needs. None of it is promised.
#[doc(hidden)]
pub mod raw {
    pub use crate::{
        host::give_order, order::Order, outbound::config as http_client, secret::new_token,
        store::create_private_file,
    };
}

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
