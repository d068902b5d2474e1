//! Tools to study Avalanche chess: an opening [`book`], and the engine's review of a game, which tells
//! which move, or which push, lost it.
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
//! let mut reviewer = Reviewer::new(&mut engine, Budget::nodes(10_000), &control);
//! let review = reviewer.review(&record.game(), |_done, _total| {})?;
//!
//! let mistake = review.judgements[0].mistake.as_ref().unwrap();
//! assert_eq!((mistake.mark, mistake.blame), (Mark::Blunder, Blame::Push));
//! assert_eq!(mistake.advice, "Rxd5 was right; push h6 instead of f3");
//! assert!(review.accuracy(Color::White).unwrap() < 20.0);
//!
//! review.annotate(&mut record);
//! assert!(record.to_string().contains("1. Rxd5/f3??"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod annotate;
pub mod book;
mod judgement;
#[doc(hidden)]
#[allow(missing_docs, reason = "public only for the app and the lab")]
pub mod puzzle;
mod review;
mod reviewer;

pub use judgement::{Blame, Judgement, Mark, Mistake};
pub use review::{Evaluation, Review};
pub use reviewer::{Budget, ReviewError, Reviewer};
