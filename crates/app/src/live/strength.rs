//! How well the engine plays in a game, and how it adapts to its player from one game to the next.

use std::{fmt, str::FromStr};

use avalanche_engine::{Elo, Level};

/// Level 2, which a newcomer can beat.
const FIRST_ELO: Elo = Elo::new(850).expect("it is on the scale");
const LARGEST_STEP: i16 = 300;
const SMALLEST_STEP: i16 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(Level),
    Elo(Elo),
    Adaptive(Staircase),
}

/// An Elo that goes up after each game that its player wins and down after each loss, so they win about half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Staircase {
    pub elo: Elo,
    /// The last change, or 0 before the first.
    pub step: i16,
}

impl Staircase {
    pub const FIRST: Staircase = Staircase { elo: FIRST_ELO, step: 0 };

    /// A run of like results means that the player is far off, and a change of fortune that they are near.
    #[must_use]
    pub fn after(self, player_won: bool) -> Staircase {
        let size = match self.step {
            0 => LARGEST_STEP,
            step if (step > 0) == player_won => {
                step.saturating_abs().saturating_add(step.saturating_abs() / 4)
            }
            step => step.saturating_abs() / 2,
        };
        let step = size.clamp(SMALLEST_STEP, LARGEST_STEP) * if player_won { 1 } else { -1 };
        Staircase { elo: self.elo.saturating_add(step), step }
    }
}

impl Strength {
    pub const USUAL: Strength = Strength::Level(Level::new(3).expect("the levels are 1 to 8"));
    pub const FULL: Strength = Strength::Level(Level::FULL);

    /// The level, or else the nearest one.
    pub fn level(self) -> Level {
        match self {
            Strength::Level(level) => level,
            Strength::Elo(elo) | Strength::Adaptive(Staircase { elo, .. }) => Level::nearest(elo),
        }
    }

    /// The Elo, unless the strength is a level.
    pub fn elo(self) -> Option<Elo> {
        match self {
            Strength::Level(_) => None,
            Strength::Elo(elo) | Strength::Adaptive(Staircase { elo, .. }) => Some(elo),
        }
    }

    pub fn staircase(self) -> Option<Staircase> {
        if let Strength::Adaptive(staircase) = self { Some(staircase) } else { None }
    }
}

/// `level 3` or `Elo 1350`.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.elo() {
            Some(elo) => write!(f, "Elo {elo}"),
            None => write!(f, "level {}", self.level()),
        }
    }
}

impl FromStr for Strength {
    type Err = ();

    fn from_str(text: &str) -> Result<Strength, ()> {
        match text.split_once(' ') {
            Some(("level", number)) => number.parse().map(Strength::Level).map_err(drop),
            Some(("Elo", number)) => number.parse().map(Strength::Elo).map_err(drop),
            _ => Err(()),
        }
    }
}

#[test]
fn a_player_of_any_strength_soon_wins_about_half() {
    let mut rng = fastrand::Rng::with_seed(1977);
    for player in [450.0, 850.0, 1_400.0, 2_000.0, 2_600.0] {
        let mut wins = 0;
        for _ in 0..200 {
            let mut staircase = Staircase::FIRST;
            for game in 0..20 {
                let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(staircase.elo.get()) - player) / 400.0));
                let won = rng.f64() < chance;
                wins += u32::from(won && game >= 10);
                staircase = staircase.after(won);
            }
        }
        assert!((900..1_100).contains(&wins), "{player} wins {wins} of 2,000");
    }
}
