//! What the fuzz targets share.

use std::fmt::Display;

use avalanche_rules::{Position, Variant};

/// Any byte picks a variant.
pub fn variant(byte: u8) -> Variant {
    let variants: Vec<Variant> = Variant::all().collect();
    variants[usize::from(byte) % variants.len()]
}

/// A message must say something, and nothing that a terminal would obey.
pub fn assert_printable(message: impl Display) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// A position must read back from its FEN.
pub fn assert_fen_round_trip(position: &Position) {
    assert_eq!(Position::from_fen(&position.fen(), position.variant()).as_ref(), Ok(position));
}
