//! What a game knows of its tournament: its place there, and the rulings on it.

use avalanche_rules::Color;

use super::clock::DAY_MS;
use crate::view::Side;

/// The result of a game that both lose.
pub const DOUBLE_FORFEIT: &str = "0-0";

answers! {
    #[derive(Eq)]
    pub struct InTournament {
        pub id: String,
        pub name: String,
        pub round: u32,
        /// From 1, where a pairing has several games in its round.
        pub leg: Option<u32>,
        /// The turns that lead to the game's start.
        pub opening: Option<String>,
        pub rulings: Vec<Ruling>,
    }

    #[derive(Eq)]
    pub struct Ruling {
        pub decision: Decision,
        pub reason: String,
        /// Milliseconds since 1970.
        pub time: u64,
    }
}

stored! {
    #[derive(Eq)]
    #[serde(tag = "kind", rename_all = "kebab-case")]
    pub enum Decision {
        Time { color: Side, seconds: u32 },
        /// `1-0`, `0-1`, `1/2-1/2` or `0-0`.
        Result { result: String },
        /// Of a player from the tournament.
        Removal,
    }
}

impl InTournament {
    pub(super) fn round_tag(&self) -> String {
        self.leg.map_or(self.round.to_string(), |leg| format!("{}.{leg}", self.round))
    }
}

impl Decision {
    pub(super) fn ms_given(&self, side: Color) -> u64 {
        match *self {
            Decision::Time { color, seconds } if color == side.into() => u64::from(seconds) * 1000,
            _ => 0,
        }
    }

    /// `name` gives what to call the player whom it concerns, who in a game is known by their colour.
    pub fn describe(&self, name: impl Fn(Option<Color>) -> String) -> String {
        match self {
            Decision::Time { color, seconds } => {
                format!("{} is given {}", name(Some((*color).into())), duration(*seconds))
            }
            Decision::Result { result } => {
                format!("The result is {}", result.replace("1/2", "½").replace('-', "–"))
            }
            Decision::Removal => format!("{} is removed", name(None)),
        }
    }
}

fn duration(seconds: u32) -> String {
    let units = [((DAY_MS / 1000) as u32, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) =
        units.into_iter().find(|&(length, _)| seconds.is_multiple_of(length)).unwrap_or((1, "second"));
    format!("{} {unit}{}", seconds / length, if seconds == length { "" } else { "s" })
}
