//! Games of Avalanche chess over HTTP, and their storage.
//!
//! A [`Server`] serves the browser page and the API, and keeps its games in one folder:
//!
//! ```
//! use avalanche_server::{Config, Server};
//!
//! let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path().join("data"));
//! config.listen.set_port(0);
//! let server = Server::start(&config)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//!
//! // A backup is safe while the server runs.
//! let games = avalanche_server::backup(&config.data, &folder.path().join("backup.sqlite"))?;
//! assert_eq!(games, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It logs through `tracing`, and never logs a token or a cookie.

mod api;
mod error;
mod http;
mod hub;
mod limits;
mod pool;
mod puzzles;
mod secret;
mod server;
mod store;
mod study;
mod system;
mod table;
mod time;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use http::{ParsePublicUrlError, PublicUrl};
pub use server::{Config, Server, StartError};
pub use store::{DataError, backup};

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
