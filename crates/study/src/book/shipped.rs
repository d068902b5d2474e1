//! The book that the program comes with.

use std::sync::OnceLock;

use avalanche_rules::Position;

use super::file::Book;

/// The site fetches the file by itself, so that it does not delay a game.
const BUILT_IN: Option<&[u8]> = if cfg!(all(feature = "book-apart", target_family = "wasm")) {
    None
} else {
    Some(include_bytes!("book.bin"))
};

static BOOK: OnceLock<Book> = OnceLock::new();

/// Takes the book from its file, unless it is there already. Says whether it is there now.
pub fn install(bytes: &[u8]) -> bool {
    BOOK.get().is_some() || Book::from_bytes(bytes).map(|book| BOOK.get_or_init(|| book)).is_some()
}

pub(super) fn shipped() -> Option<&'static Book> {
    let read = |bytes| Book::from_bytes(bytes).expect("the tests read the shipped book");
    BUILT_IN.map(|bytes| BOOK.get_or_init(|| read(bytes))).or_else(|| BOOK.get())
}

/// How many of the legal turns lose within two moves, where the book has scores. Elsewhere it is 0.
pub fn losing_turns(position: &Position) -> u32 {
    shipped().map_or(0, |book| book.losing_turns(position))
}
