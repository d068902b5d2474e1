//! The two forms of a turn.
//!
//! The coordinate form (`e2e4,f7f6`) is how a [`Turn`](crate::Turn) displays. The written form (`e4/f6`)
//! comes from [`Position::write_turn`](crate::Position::write_turn) and [`write_line`]. Both are read by
//! [`Position::parse_turn`](crate::Position::parse_turn) and [`Game::play_line`](crate::Game::play_line).
//!
//! [`MoveText`], [`PushText`] and [`TurnText`] are syntax alone: they take their meaning from a position.

mod coordinates;
mod line;
mod read;
pub(crate) mod text;
mod write;

pub use crate::excerpt::Excerpt;
pub use line::{LineError, LineWarning};
pub use text::{MoveText, PushText, TurnText};
pub use write::{numbered_line, write_line};
