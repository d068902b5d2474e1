//! Tools to study Avalanche chess: the engine's review of a game, and an opening [`book`].
//!
//! A [`Review`] tells which move, or which push, lost a game, and writes that into its record:
//!
//! ```
//! use avalanche_engine::{Control, Engine};
//! use avalanche_records::Record;
//! use avalanche_rules::Color;
//! use avalanche_study::{Blame, Budget, Mark, Reviewer};
//!
//! // White takes the queen, and then pushes a pawn that checks its own king.
//! let mut record: Record = "[FEN \"4k3/7p/8/3q4/5p2/8/4K3/3R4 w\"] 1. Rxd5/f3".parse()?;
//! let (mut engine, control) = (Engine::new(), Control::new());
//! let mut reviewer = Reviewer::new(&mut engine, Budget::nodes(2_000), &control);
//! let review = reviewer.review(&record.game(), |_done, _total| {})?;
//!
//! let mistake = review.judgements[0].mistake.as_ref().unwrap();
//! assert_eq!((mistake.mark, mistake.blame), (Mark::Blunder, Blame::Push));
//! assert_eq!(mistake.advice, "Rxd5 was right; push h6 instead of f3");
//! assert_eq!(mistake.reason.as_ref().unwrap().text(), "The push to f3 leaves White's own king in check");
//! assert!(review.accuracy(Color::White).unwrap() < 20.0);
//!
//! review.annotate(&mut record);
//! assert!(record.to_string().contains("1. Rxd5/f3??"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Judge one turn:
//!
//! ```
//! use avalanche_engine::{Control, Engine};
//! use avalanche_rules::Game;
//! use avalanche_study::{Budget, Reviewer};
//!
//! let mut game = Game::default();
//! game.play_line("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3")?;
//! let (mut engine, control) = (Engine::new(), Control::new());
//! let mut reviewer = Reviewer::new(&mut engine, Budget::nodes(2_000), &control);
//! let judgement = reviewer.judge(&game, game.position().parse_turn("Qg4/d6")?)?;
//! assert!(judgement.mistake.is_some());
//! assert_eq!(game.position().write_turn(judgement.best)?, "Qh5/f6#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Look a position up in the book, and open as the engine would:
//!
//! ```
//! use avalanche_engine::Level;
//! use avalanche_rules::Game;
//! use avalanche_study::book;
//!
//! let mut game = Game::default();
//! let turns = book::turns(game.position());
//! assert!(turns[0].score > turns[100].score);
//!
//! let seed = 7;
//! while let Some(turn) = book::pick(game.position(), Level::FULL, seed) {
//!     game.play(turn)?;
//! }
//! assert!(game.turns().len() >= 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

mod advice;
mod analyst;
mod annotate;
mod blame;
pub mod book;
mod budget;
mod candidate;
mod decisive;
mod error;
mod evaluation;
mod judgement;
mod minimax;
mod parallel;
#[allow(missing_docs, clippy::missing_errors_doc, reason = "public only through `raw`")]
mod puzzle;
#[doc(hidden)]
pub mod raw;
#[allow(missing_docs, reason = "its parts are public only through `raw`")]
mod reason;
#[allow(missing_docs, clippy::missing_errors_doc, reason = "public only through `raw`")]
mod retry;
mod review;
mod reviewer;
#[allow(missing_docs, reason = "public only through `raw`")]
mod staged;

pub use blame::Blame;
pub use budget::Budget;
pub use decisive::{Consequence, Decisive};
pub use error::ReviewError;
pub use evaluation::Evaluation;
pub use judgement::{Judgement, Mark, Mistake};
pub use reason::FaultReason;
pub use review::Review;
pub use reviewer::Reviewer;
