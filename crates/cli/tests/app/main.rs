//! `serve`, `backup` and the app, through the real program.

#[path = "../../../server/tests/api/client.rs"]
mod client;
mod club;
mod commands;
mod crashes;
mod process;
mod tournament;
