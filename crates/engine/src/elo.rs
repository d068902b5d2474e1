use std::{fmt, str::FromStr};

use avalanche_rules::notation::Excerpt;

/// A strength below the engine's full one. Of two that are 200 apart, the higher takes about three points in four.
///
/// The scale is anchored to level 4, which is 1500, and measured by the engine's games against itself. It is
/// no chess rating. The search bounds its own nodes and uses one thread, so it is equally strong on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(pub(crate) u16);

impl Elo {
    /// The weakest.
    pub const MIN: Elo = Elo(300);
    /// The strongest.
    pub const MAX: Elo = Elo(2_800);

    /// The strength with this number, from [`MIN`](Elo::MIN) to [`MAX`](Elo::MAX).
    pub const fn new(number: u16) -> Option<Elo> {
        if Elo::MIN.0 <= number && number <= Elo::MAX.0 { Some(Elo(number)) } else { None }
    }

    /// The strength's number.
    pub const fn get(self) -> u16 {
        self.0
    }

    /// So much stronger or weaker, as far as the scale goes.
    #[must_use]
    pub fn saturating_add(self, change: i16) -> Elo {
        Elo(self.0.saturating_add_signed(change)).clamp(Elo::MIN, Elo::MAX)
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that names no strength.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an Elo that the engine plays at: use a number from {min} to {max}", min = Elo::MIN, max = Elo::MAX)]
pub struct ParseEloError(Excerpt);

impl FromStr for Elo {
    type Err = ParseEloError;

    fn from_str(text: &str) -> Result<Elo, ParseEloError> {
        text.trim().parse().ok().and_then(Elo::new).ok_or_else(|| ParseEloError(Excerpt::new(text)))
    }
}
