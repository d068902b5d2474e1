//! Sets a game up.

use avalanche_engine::{Elo, Level};
use avalanche_rules::{Color, Game, Position, Variant};
use fastrand::Rng;

use super::{
    clock::{Clock, TimeControl},
    game::LiveGame,
    participant::{Opponent, Participant, Policy},
    strength::{Staircase, Strength},
};
use crate::{Error, Result, fair, position::read_position, text};

unit_enums! {
    pub enum ColorRequest { White, Black, Random }
}

requests! {
    pub struct NewGame {
        /// `standard` if absent. A 960 variant with no `fen` gets a random start.
        pub variant: Option<String>,
        /// `friend` if absent.
        pub opponent: Option<Opponent>,
        /// `white` if absent.
        pub color: Option<ColorRequest>,
        pub fen: Option<String>,
        /// In place of `fen`: one of the fair starts, drawn by lot.
        pub fair: Option<bool>,
        /// The engine's level, from 1 to 8.
        pub level: Option<i32>,
        /// Its strength on a finer scale, in place of a level.
        pub elo: Option<i32>,
        /// In place of either: the strength follows the player's results.
        pub adaptive: Option<bool>,
        pub clock: Option<TimeControl>,
        pub name: Option<String>,
    }
}

impl NewGame {
    /// The game, and its creator's colour.
    pub fn open(&self, id: String, created: u64, rng: &mut Rng) -> Result<(LiveGame, Color)> {
        let clock = self.clock.map(TimeControl::check).transpose().map_err(Error::invalid)?.map(Clock::new);
        let strength = self.strength().map_err(Error::invalid)?;
        let (game, opponent) = (Game::new(self.start(rng)?), self.opponent.unwrap_or(Opponent::Friend));
        let creator = Participant::person(text::name(self.name.as_deref())?);
        let other = match opponent {
            Opponent::Friend => Participant::Nobody,
            Opponent::Engine => Participant::Engine(strength),
            Opponent::Oneself => Participant::person(None),
        };
        let color = match self.color {
            Some(ColorRequest::Random) => Color::ALL[rng.usize(..2)],
            Some(ColorRequest::Black) => Color::Black,
            _ => Color::White,
        };
        let participants = if color == Color::White { [creator, other] } else { [other, creator] };
        Ok((
            LiveGame { id, clock, created, ..LiveGame::new(game, participants, Policy::against(opponent)) },
            color,
        ))
    }

    fn strength(&self) -> Result<Strength, String> {
        match (self.level, self.elo, self.adaptive.unwrap_or(false)) {
            (None, None, false) => Ok(Strength::USUAL),
            (None, None, true) => Ok(Strength::Adaptive(Staircase::FIRST)),
            (Some(level), None, false) => (level.try_into().ok().and_then(Level::new).map(Strength::Level))
                .ok_or_else(|| "the level must be from 1 to 8".into()),
            (None, Some(elo), false) => (elo.try_into().ok().and_then(Elo::new).map(Strength::Elo))
                .ok_or_else(|| format!("the Elo must be from {} to {}", Elo::MIN, Elo::MAX)),
            _ => Err("give only one of level, elo and adaptive".into()),
        }
    }

    fn start(&self, rng: &mut Rng) -> Result<Position> {
        let start = read_position(self.variant.as_deref(), self.fen.as_deref())?;
        if self.fair == Some(true) {
            fair::expect_variant(start.variant())?;
            let both = || Error::invalid("give only one of fen and fair");
            return self.fen.is_none().then(|| fair::draw(rng, 0)).ok_or_else(both);
        }
        if let Some(outcome) = start.outcome() {
            let hint =
                if start.is_self_check() { ", as the side that is not to move is in check" } else { "" };
            return Err(Error::invalid(format!("that position is a finished game: {outcome}{hint}")));
        }
        Ok(shuffled_start(start.variant(), rng).filter(|_| self.fen.is_none()).unwrap_or(start))
    }
}

/// In a 960 variant, a random array that is the same for both sides.
pub fn shuffled_start(variant: Variant, rng: &mut Rng) -> Option<Position> {
    let number = rng.u16(..960);
    Position::shuffled(variant, number, number)
}
