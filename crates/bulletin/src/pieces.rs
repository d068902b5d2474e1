//! How a bulletin writes the pieces in a turn.

use std::str::FromStr;

/// What stands for the king, queen, rook, bishop and knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces(&'static str);

const ENGLISH: &str = "KQRBN";
/// Every alphabet that the reader of records knows.
const NAMED: [(&str, &str); 7] = [
    ("figurines", "♔♕♖♗♘"),
    ("english", ENGLISH),
    ("dutch", "KDTLP"),
    ("french", "RDTFC"),
    ("german", "KDTLS"),
    ("italian", "RDTAC"),
    ("spanish", "RDTAC"),
];

#[derive(Debug, thiserror::Error)]
#[error("the pieces are one of {}", Pieces::names().join(", "))]
pub struct UnknownPieces;

impl Pieces {
    pub fn names() -> [&'static str; 7] {
        NAMED.map(|(name, _)| name)
    }

    /// `turns` are in the written form, where only a piece has one of these capitals.
    pub(crate) fn spell(self, turns: &str) -> String {
        let own = |letter| ENGLISH.find(letter).and_then(|index| self.0.chars().nth(index));
        turns.chars().map(|letter| own(letter).unwrap_or(letter)).collect()
    }

    /// In a sentence whose only words with a digit are turns and squares.
    pub(crate) fn spell_among_words(self, sentence: &str) -> String {
        let spell = |word: &str| if word.contains(char::is_numeric) { self.spell(word) } else { word.into() };
        sentence.split_inclusive(' ').map(spell).collect()
    }
}

impl Default for Pieces {
    fn default() -> Pieces {
        Pieces(NAMED[0].1)
    }
}

impl FromStr for Pieces {
    type Err = UnknownPieces;

    fn from_str(typed: &str) -> Result<Pieces, UnknownPieces> {
        let found = NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        found.map(|(_, signs)| Pieces(signs)).ok_or(UnknownPieces)
    }
}
