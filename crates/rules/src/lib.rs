//! The rules of Avalanche chess: after your own move, you must push one enemy pawn a square toward you.
//!
//! A [`Turn`] has up to three steps: the [`Choice`] for a pawn that the opponent pushed to its last
//! rank, the [`Move`], and the [`Push`].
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
//! let moved = position.play_move(position.find_move(&"Nc3".parse()?)?)?;
//! assert_eq!(moved.pushes().len(), 2);
//! assert_eq!(moved.self_checks().first(), Some(Square::F4));
//! assert_eq!(moved.push(Square::H7)?.fen(), "4k3/8/7p/8/5p2/2N5/4K3/8 b - - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Convert between the two forms of a turn:
//!
//! ```
//! use avalanche_rules::{Position, Variant};
//!
//! let position = Position::start(Variant::STANDARD);
//! assert_eq!(position.legal_turns().len(), 160);
//! let turn = position.parse_turn("Nf3/f6")?;
//! assert_eq!(turn.to_string(), "g1f3,f7f6");
//! assert_eq!(position.write_turn(turn)?, "Nf3/f6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod after_move;
#[allow(missing_docs, reason = "public only through `raw`")]
mod attacks;
mod bitboard;
mod board;
mod castling;
mod error;
mod fen;
mod game;
#[allow(missing_docs, reason = "partly public only through `raw`")]
mod movegen;
pub mod notation;
mod outcome;
pub mod perft;
mod piece;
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
pub use outcome::{GameResult, Outcome, Reason};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use square::{ParseSquareError, Square};
pub use turn::{Choice, Move, Push, Turn};
pub use variant::{ParseVariantError, Variant};
