//! An engine for Avalanche chess: an alpha-beta search with an NNUE.
//!
//! One call, [`Engine::search`], serves every use. Find the best turn:
//!
//! ```
//! use avalanche_engine::{Control, Engine, Limits, Score};
//! use avalanche_rules::{Game, Position};
//!
//! let mut game = Game::new(Position::default());
//! game.play_line("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3")?;
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//! let report = Engine::new().search(&game, &limits, &Control::new(), |_| {});
//! assert_eq!(report.best(), Some(game.position().parse_turn("Qh5/f6")?));
//! assert_eq!(report.score(), Some(Score::WinIn(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Play a whole game at level 2, on a clock:
//!
//! ```
//! use std::time::Duration;
//!
//! use avalanche_engine::{Clock, Control, Engine, Limits};
//! use avalanche_rules::Game;
//!
//! let (mut game, mut engine, mut limits) = (Game::default(), Engine::new(), Limits::default());
//! limits.level = "2".parse()?;
//! limits.clock = Some(Clock::new(Duration::from_secs(60), Duration::from_secs(1)));
//! while let Some(turn) = engine.search(&game, &limits, &Control::new(), |_| {}).best() {
//!     game.play(turn)?;
//!     limits.seed += 1;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Follow three lines as they deepen, and stop from the callback or from any thread:
//!
//! ```
//! use avalanche_engine::{Control, Distinct, Engine, Limits};
//! use avalanche_rules::{Game, Position};
//!
//! let mut limits = Limits::default();
//! limits.lines = 3;
//! limits.distinct = Distinct::Moves;
//! let control = Control::new();
//! let report = Engine::new().search(&Game::new(Position::default()), &limits, &control, |report| {
//!     if report.depth == 3 {
//!         control.stop();
//!     }
//! });
//! assert_eq!(report.lines.len(), 3);
//! ```
//!
//! The engine is very slow without optimisation. To have it in debug builds, put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! avalanche-engine.opt-level = 2
//! avalanche-rules.opt-level = 2
//! ```

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

mod bench;
mod chances;
mod control;
mod elo;
mod endings;
mod engine;
mod handicap;
mod hash;
mod level;
mod limits;
#[allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "public only through `raw`"
)]
mod nnue;
#[doc(hidden)]
pub mod raw;
mod report;
mod score;
mod search;
mod see;
pub mod solve;

pub use chances::Chances;
pub use control::Control;
pub use elo::{Elo, ParseEloError};
pub use engine::{Engine, MAX_HASH_MB, MAX_THREADS, OutOfMemory, STACK_BYTES};
pub use level::{Level, ParseLevelError};
pub use limits::{Clock, Distinct, Limits, MAX_DEPTH, MAX_LINES};
pub use report::{Line, Report};
pub use score::Score;
