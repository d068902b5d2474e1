//! Game trees of Avalanche chess, read from any record and written as PGN.
//!
//! A [`Record`] parses from a game as people write it, and displays as clean PGN:
//!
//! ```
//! use avalanche_records::Record;
//!
//! let record: Record = "1.e4 (f7-f6) Sh6, a3 2.Dh5 push b6+ ½-½".parse()?;
//! assert!(record.to_string().ends_with("1. e4/f6 Nh6/a3 2. Qh5/b6+ 1/2-1/2\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] streams a file of any length. A bad game costs no other:
//!
//! ```
//! use avalanche_records::Reader;
//!
//! let file = "1. e4/f6 e5/a5 *\n1. d4/h6 1-0\n";
//! let mut positions = Vec::new();
//! for game in Reader::new(file.as_bytes()) {
//!     match game {
//!         Ok(reading) => positions.push(reading.record.game().position().epd()),
//!         Err(error) => assert_eq!(
//!             error.to_string(),
//!             "line 1: Black's move 1 (e5/a5): White has no pawn that can be pushed to a5"
//!         ),
//!     }
//! }
//! assert_eq!(positions, ["rnbqkbnr/ppppppp1/7p/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq -"]);
//! ```
//!
//! Build a tree, with a comment and a variation:
//!
//! ```
//! use avalanche_records::{Nag, NodeId, Record};
//! use avalanche_rules::Position;
//!
//! let start = Position::default();
//! let mut record = Record::new(start);
//! record.tags_mut().set("White", "Zoë")?;
//! let played = record.play(NodeId::ROOT, start.parse_turn("a3/e6")?)?;
//! record[played].add_nag(Nag::DUBIOUS);
//! record[played].set_comment("Slow.");
//! record.play(NodeId::ROOT, start.parse_turn("e4/f6")?)?;
//! assert!(record.to_string().ends_with("1. a3/e6?! {Slow.} (1. e4/f6) *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

mod date;
mod error;
mod limits;
mod node;
mod read;
mod record;
mod summary;
mod tags;
mod text;
mod warning;
mod write;

pub use date::pgn_date;
pub use error::{Cause, ReadError};
pub use limits::{MAX_GAME_BYTES, MAX_TAGS, MAX_TURNS, MAX_VARIATION_DEPTH};
pub use node::{Nag, Node, NodeId};
#[doc(hidden)]
pub use read::decode;
pub use read::{Encoding, ParseEncodingError, Reader, Reading};
pub use record::Record;
pub use summary::{Note, Summary};
pub use tags::{TagError, Tags};
pub use warning::{Concern, Warning};
