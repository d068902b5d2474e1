//! The HTTP side: connections, the checks on each request, and the handlers. `routes` lists them all.

mod archive;
mod assets;
mod call;
mod client;
mod copies;
mod engine;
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
mod quotas;
mod routes;
mod shared;
mod socket;
mod study;

pub use shared::Shared;
