use std::{fmt, str::FromStr};

use crate::excerpt::Excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Array {
    Orthodox,
    Reversed,
    Shuffled,
}

/// Which rules a game follows. It displays as, and parses from, a name such as `balanced-no-ep`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    array: Array,
    balanced: bool,
    en_passant: bool,
}

impl Variant {
    /// The orthodox start, with a push in every turn.
    pub const STANDARD: Variant = Variant::of(Array::Orthodox, false);
    /// White does not push on move 1.
    pub const BALANCED: Variant = Variant::of(Array::Orthodox, true);
    /// Black's king starts on d8 and queen on e8.
    pub const REVERSED: Variant = Variant::of(Array::Reversed, false);
    /// Both balanced and reversed.
    pub const BALANCED_REVERSED: Variant = Variant::of(Array::Reversed, true);
    /// The starts and the castling of Chess960.
    pub const CHESS960: Variant = Variant::of(Array::Shuffled, false);
    /// Both balanced and Chess960.
    pub const BALANCED_960: Variant = Variant::of(Array::Shuffled, true);

    const fn of(array: Array, balanced: bool) -> Variant {
        Variant { array, balanced, en_passant: true }
    }

    /// Every variant: those with en passant, then the same without.
    pub fn all() -> impl Iterator<Item = Variant> {
        [true, false].into_iter().flat_map(|en_passant| {
            [Array::Orthodox, Array::Reversed, Array::Shuffled]
                .into_iter()
                .flat_map(move |array| [false, true].map(|balanced| Variant { array, balanced, en_passant }))
        })
    }

    /// The same variant, with or without en passant.
    #[must_use]
    pub const fn with_en_passant(self, en_passant: bool) -> Variant {
        Variant { en_passant, ..self }
    }

    /// The same variant, with or without the balanced rule.
    #[must_use]
    pub const fn with_balanced(self, balanced: bool) -> Variant {
        Variant { balanced, ..self }
    }

    /// Whether pawns may capture en passant.
    #[inline(always)]
    pub const fn has_en_passant(self) -> bool {
        self.en_passant
    }

    /// Whether White's first turn has no push.
    #[inline(always)]
    pub const fn is_balanced(self) -> bool {
        self.balanced
    }

    /// Whether Black's king and queen start on each other's squares.
    #[inline(always)]
    pub const fn is_reversed(self) -> bool {
        matches!(self.array, Array::Reversed)
    }

    /// Whether the start and the castling are those of Chess960.
    #[inline(always)]
    pub const fn is_960(self) -> bool {
        matches!(self.array, Array::Shuffled)
    }

    /// The value of the PGN tag `Variant`, such as `Balanced Avalanche 960`.
    pub fn tag(self) -> String {
        let words = [
            (self.balanced, "Balanced "),
            (self.is_reversed(), "Reversed "),
            (true, "Avalanche"),
            (self.is_960(), " 960"),
            (!self.en_passant, " without en passant"),
        ];
        words.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect()
    }
}

impl Default for Variant {
    fn default() -> Variant {
        Variant::STANDARD
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = match (self.array, self.balanced) {
            (Array::Orthodox, false) => "standard",
            (Array::Orthodox, true) => "balanced",
            (Array::Reversed, false) => "reversed",
            (Array::Reversed, true) => "balanced-reversed",
            (Array::Shuffled, false) => "960",
            (Array::Shuffled, true) => "balanced-960",
        };
        if self.en_passant { f.pad(start) } else { f.pad(&format!("{start}-no-ep")) }
    }
}

/// Text that names no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not a variant: use standard, balanced, reversed, balanced-reversed, 960 or balanced-960, \
     and add -no-ep to play without en passant"
)]
pub struct ParseVariantError(Excerpt);

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(name: &str) -> Result<Variant, ParseVariantError> {
        Variant::all()
            .find(|variant| variant.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| ParseVariantError(Excerpt::new(name)))
    }
}
