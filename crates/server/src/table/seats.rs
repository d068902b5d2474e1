//! Who sits at a table, and who may act for them.

use avalanche_engine::Level;
use avalanche_rules::Color;

use super::{Denial, Table};
use crate::{
    api::{Opponent, Status},
    limits,
    secret::{Key, TokenHash, Visitor},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub seated: bool,
    pub name: Option<String>,
    /// Set if this is the engine.
    pub level: Option<Level>,
}

/// A browser or script that may act for a seat. Where two play at one screen it acts for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    pub color: Color,
    pub key: Key,
}

impl Player {
    /// The name in a record.
    pub fn title(&self) -> Option<String> {
        self.level.map(|level| format!("Engine level {level}")).or_else(|| self.name.clone())
    }
}

impl Table {
    /// Seats the game's creator, and whoever else needs no invitation.
    pub fn open(&mut self, holder: Holder, name: Option<String>, level: Level) {
        self.players[(!holder.color).index()] = Player {
            seated: self.opponent != Opponent::Friend,
            name: None,
            level: (self.opponent == Opponent::Engine).then_some(level),
        };
        self.seat(holder, name);
    }

    /// Takes the second seat.
    pub fn join(&mut self, key: Key, name: Option<String>) -> Result<Color, Denial> {
        let color = self.free_seat().ok_or(Denial::SeatTaken)?;
        if self.is_over() {
            return Err(Denial::Over);
        }
        self.seat(Holder { color, key }, name);
        self.revision += 1;
        Ok(color)
    }

    /// Lets another device act for a seat.
    pub fn share(&mut self, color: Color, key: Key) -> Result<(), Denial> {
        let holders = || self.holders.iter().filter(|holder| holder.color == color);
        if holders().any(|holder| holder.key.visitor == key.visitor) {
            return Ok(());
        }
        if holders().count() >= limits::DEVICES_A_SEAT {
            return Err(Denial::TooManyDevices);
        }
        self.holders.push(Holder { color, key });
        self.revision += 1;
        Ok(())
    }

    /// Gives up a visitor's seats. A table that nobody holds is deleted.
    pub fn leave(&mut self, visitor: Visitor) -> Result<(), Denial> {
        if self.opponent == Opponent::Friend && self.status() == Status::Playing {
            return Err(Denial::InPlay);
        }
        self.holders.retain(|holder| holder.key.visitor != visitor);
        self.offers.rematch = None;
        self.revision += 1;
        Ok(())
    }

    pub fn seat_of_token(&self, token: TokenHash) -> Option<Color> {
        self.holders.iter().find(|holder| holder.key.token_hash == token).map(|holder| holder.color)
    }

    /// A visitor who holds both seats is taken to be the side to move.
    pub fn holder(&self, visitor: Visitor) -> Option<&Holder> {
        let theirs = self.holders.iter().filter(|holder| holder.key.visitor == visitor);
        theirs.min_by_key(|holder| holder.color != self.side_to_move())
    }

    pub(super) fn free_seat(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|color| !self.players[color.index()].seated)
    }

    fn seat(&mut self, holder: Holder, name: Option<String>) {
        self.players[holder.color.index()] = Player { seated: true, name, level: None };
        self.holders.push(holder);
    }
}
