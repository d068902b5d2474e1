//! The rules of Avalanche chess: after your own move, you must push one enemy pawn a square toward you.
//!
//! A [`Turn`] has up to three steps: the [`Choice`] for a pawn that the opponent pushed to its last
//! rank, the [`Move`], and the [`Push`]. A [`Position`] stands between two turns, and a [`Game`] also
//! holds the turns that led to it.
//!
//! Play whole turns, and see how the game ends:
//!
//! ```
//! use avalanche_rules::{Game, GameResult, Position, Reason, Variant};
//!
//! let mut game = Game::new(Position::start(Variant::STANDARD));
//! game.play_line("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6#")?;
//! let outcome = game.outcome().unwrap();
//! assert_eq!((outcome.result(), outcome.reason()), (GameResult::WhiteWins, Reason::Checkmate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Take a turn one step at a time. The pushes after a move are a set, and so are the losing ones:
//!
//! ```
//! use avalanche_rules::{Position, Square, Variant};
//!
//! let position = Position::from_fen("4k3/7p/8/8/5p2/8/4K3/1N6 w", Variant::STANDARD)?;
//! let moved = position.play_move(position.parse_move("Nc3")?)?;
//! assert_eq!(moved.pushes().len(), 2);
//! assert_eq!(moved.self_checks().first(), Some(Square::F4));
//! assert_eq!(moved.push(Square::H7)?.fen(), "4k3/8/7p/8/5p2/2N5/4K3/8 b - - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Pick a turn as a bot would, and give it in both [forms](notation):
//!
//! ```
//! use avalanche_rules::{Position, Variant};
//!
//! let position = Position::from_fen("4k3/7p/8/3q4/5p2/8/4K3/3R4 w", Variant::STANDARD)?;
//! let safe = position.legal_turns().into_iter().filter(|&turn| !position.loses_at_once(turn));
//! let greediest = safe.max_by_key(|turn| position.captured(turn.mv()?)).unwrap();
//! assert_eq!(greediest.to_string(), "d1d5,h7h6");
//! assert_eq!(position.write_turn(greediest)?, "Rxd5/h6");
//! assert_eq!(position.parse_turn("Rxd5/h6")?, greediest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

mod after_move;
#[allow(missing_docs, reason = "public only through `raw`")]
mod attacks;
mod bitboard;
mod board;
mod castling;
mod error;
mod excerpt;
mod fen;
mod game;
#[allow(missing_docs, reason = "partly public only through `raw`")]
mod movegen;
pub mod notation;
mod outcome;
pub mod perft;
mod piece;
mod play;
mod position;
#[doc(hidden)]
pub mod raw;
mod square;
mod start;
mod turn;
mod variant;
mod zobrist;

pub use after_move::AfterMove;
pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::CastlingSide;
pub use error::TurnError;
pub use fen::FenError;
pub use game::Game;
pub use movegen::{MoveList, Moves};
pub use outcome::{GameResult, Outcome, ParseResultError, Reason};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use square::{ParseSquareError, Square};
pub use turn::{Choice, Move, Push, Turn};
pub use variant::{ParseVariantError, Variant};
