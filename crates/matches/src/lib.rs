//! Matches between engines, and what any long run of games needs. Nothing here is promised.

#![doc(hidden)]

pub mod adjudication;
mod conditions;
pub mod openings;
mod player;
pub mod progress;
pub mod referee;
mod standings;
pub mod statistics;
pub mod threads;
mod time_control;
mod uci;

pub use conditions::Conditions;
pub use player::{Player, Request};
pub use time_control::TimeControl;
pub use uci::UciPlayer;
