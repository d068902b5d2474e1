use std::{fmt, str::FromStr};

use avalanche_rules::{Move, notation::Excerpt, raw};

use crate::hash::scramble;

/// How well the engine plays, from 1 for a beginner's opponent to 8 for full strength.
///
/// A lower level sees less: it searches fewer positions, and up to level 6 it overlooks some replies and
/// misjudges what it reaches. It never makes a losing push that it could avoid. Levels 1 to 7 bound their
/// own nodes and use one thread, so each is equally strong on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 8.
    pub const FULL: Level = Level(8);

    /// The level with this number, from 1 to 8.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=8) { Some(Level(number)) } else { None }
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn handicap(self, seed: u64) -> Option<Handicap> {
        let (depth, nodes, oversight_percent, max_noise) = match self.0 {
            1 => (1, 200, 75, 900),
            2 => (1, 300, 45, 400),
            3 => (2, 400, 29, 290),
            4 => (3, 800, 9, 150),
            5 => (5, 2_100, 3, 95),
            6 => (8, 5_000, 1, 55),
            7 => (14, 24_000, 0, 0),
            _ => return None,
        };
        let salt = scramble(seed.wrapping_mul(8) | u64::from(self.0));
        Some(Handicap { depth, nodes, oversight_percent, max_noise, salt })
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a level: use a number from 1 to 8")]
pub struct ParseLevelError(Excerpt);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Level, ParseLevelError> {
        text.trim().parse().ok().and_then(Level::new).ok_or_else(|| ParseLevelError(Excerpt::new(text)))
    }
}

/// What a level below the top one fails to see. Its errors are fixed for a whole search.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    pub depth: u32,
    pub nodes: u64,
    oversight_percent: u64,
    max_noise: u64,
    /// Also keeps this search's table entries apart from every other's.
    pub salt: u64,
}

impl Handicap {
    /// A move that is overlooked is overlooked in every line, as a person misses an idea.
    #[inline(always)]
    pub fn overlooks(&self, mv: Move) -> bool {
        scramble(self.salt ^ u64::from(raw::move_to_bits(Some(mv)))) % 100 < self.oversight_percent
    }

    #[inline(always)]
    pub fn eval_noise(&self, key: u64) -> i32 {
        (scramble(self.salt ^ key) % (2 * self.max_noise + 1)) as i32 - self.max_noise as i32
    }
}
