//! The HTTP side: connections, the checks on each request, and the handlers. `routes` lists them all.

mod account;
mod archive;
mod assets;
mod backlog;
mod bulletins;
mod call;
mod challenges;
mod client;
mod contact;
mod copies;
mod endings;
mod engine;
mod events;
mod extract;
mod games;
mod guard;
mod host;
mod identity;
mod import;
pub mod listen;
mod live;
mod offers;
mod page;
mod players;
mod puzzles;
mod quotas;
mod routes;
mod sessions;
mod shared;
mod socket;
mod study;
mod tournaments;

pub use shared::Shared;
