//! An engine for Avalanche chess.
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
//! assert_eq!(report.lines[0].score, Score::WinIn(1));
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

pub mod bench;
mod chances;
mod control;
mod engine;
mod exchange;
mod hash;
#[doc(hidden)]
pub mod lab;
mod level;
mod limits;
#[allow(missing_docs, reason = "public only through `lab`")]
mod network;
mod report;
mod score;
mod search;
pub mod solve;

pub use chances::Chances;
pub use control::Control;
pub use engine::{Engine, MAX_HASH_MB, MAX_THREADS, OutOfMemory};
pub use level::{Level, ParseLevelError};
pub use limits::{Clock, Distinct, Limits, MAX_DEPTH, MAX_LINES};
pub use report::{Line, Report};
pub use score::Score;
