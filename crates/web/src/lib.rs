//! The diagrams and the browser page of Avalanche chess.
//!
//! A [`Diagram`] is a position as one SVG document, with the last move and push as arrows:
//!
//! ```
//! use avalanche_rules::{Color, Game, Position};
//! use avalanche_web::Diagram;
//!
//! let mut game = Game::new(Position::default());
//! game.play_line("1. e4/f6")?;
//! let svg = Diagram::of_game(&game).seen_by(Color::Black).to_string();
//! assert!(svg.starts_with("<svg") && svg.contains("Black to move after e4/f6"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The page is bundled when this crate is built, and `avalanche-server` serves it. Bundling takes
//! Node.js. A build without it has no page and draws its pieces as lettered discs, and says why:
//!
//! ```
//! if let Some(cause) = avalanche_web::why_no_page() {
//!     eprintln!("There is no page: {cause}");
//! }
//! ```

mod diagram;
mod page;

pub use diagram::Diagram;
// The page speaks the server's internal routes, so its files are of use to nobody else.
#[doc(hidden)]
pub use page::{Asset, asset};
pub use page::{has_page, why_no_page};
