use std::{fmt, str::FromStr};

use avalanche_rules::notation::Excerpt;

use crate::Elo;

/// Those of levels 1 to 7.
const ELOS: [Elo; 7] = [Elo(500), Elo(850), Elo(1_175), Elo(1_500), Elo(1_850), Elo(2_175), Elo(2_475)];

/// How well the engine plays, from 1 for a beginner's opponent to 8 for full strength.
///
/// A lower level sees less: it searches fewer positions, and up to level 6 it overlooks some replies and
/// misjudges what it reaches. It never makes a losing push that it could avoid. Levels 1 to 7 are places
/// on the scale of [`Elo`].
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

    /// Its strength. Level 8 has none of its own: the machine and the time decide it.
    pub fn elo(self) -> Option<Elo> {
        ELOS.get(usize::from(self.0) - 1).copied()
    }

    /// The one of levels 1 to 7 that is nearest to this strength.
    pub fn nearest(elo: Elo) -> Level {
        let passed = ELOS.windows(2).filter(|pair| pair[0].get().midpoint(pair[1].get()) < elo.get());
        Level(1 + passed.count() as u8)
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

#[test]
fn each_level_is_the_nearest_to_its_own_elo() {
    for level in (1..=7).filter_map(Level::new) {
        for change in [-100, 0, 100] {
            assert_eq!(Level::nearest(level.elo().unwrap().saturating_add(change)), level);
        }
    }
    assert_eq!([Elo::MIN, Elo::MAX].map(|elo| Level::nearest(elo).get()), [1, 7]);
    assert_eq!(Level::FULL.elo(), None);
}
