//! A live game with the credentials that may act in it.

use avalanche_app::live::{Command, Event, LiveGame};
use avalanche_rules::Color;
use axum::http::StatusCode;

use crate::{
    error::{ApiError, ApiResult},
    limits,
    secret::{Key, TokenHash, Visitor},
};

#[derive(Clone, Debug)]
pub struct HostedGame {
    pub live: LiveGame,
    /// A game that nobody holds is deleted.
    pub holders: Vec<Holder>,
}

/// A browser or script that may act for a seat. Where two play at one screen it acts for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    pub color: Color,
    pub key: Key,
}

impl HostedGame {
    pub fn join(&mut self, key: Key, name: Option<String>, now: u64) -> ApiResult<Vec<Event>> {
        let events = self.live.apply(Command::Join { name }, now)?;
        if let [Event::Joined(color)] = events[..] {
            self.holders.push(Holder { color, key });
        }
        Ok(events)
    }

    /// Lets another device act for a seat.
    pub fn share(&mut self, color: Color, key: Key, now: u64) -> ApiResult<Vec<Event>> {
        let holders = || self.holders.iter().filter(|holder| holder.color == color);
        if holders().any(|holder| holder.key.visitor == key.visitor) {
            return Ok(Vec::new());
        }
        if holders().count() >= limits::DEVICES_A_SEAT {
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, "the seat is held on too many devices"));
        }
        self.holders.push(Holder { color, key });
        Ok(self.live.apply(Command::Share, now)?)
    }

    /// Gives up a visitor's seats.
    pub fn leave(&mut self, visitor: Visitor, now: u64) -> ApiResult<Vec<Event>> {
        self.holders.retain(|holder| holder.key.visitor != visitor);
        Ok(self.live.apply(Command::Leave { still_held: self.held_seats() }, now)?)
    }

    /// Each token holds the other colour there.
    pub fn begin_rematch(&mut self, id: String, created: u64) -> HostedGame {
        let holders = self.holders.iter().map(|holder| Holder { color: !holder.color, ..*holder }).collect();
        HostedGame { live: self.live.begin_rematch(id, created), holders }
    }

    pub fn held_seats(&self) -> [bool; 2] {
        Color::ALL.map(|color| self.holders.iter().any(|holder| holder.color == color))
    }

    pub fn seat_of_token(&self, token: &str) -> ApiResult<Color> {
        let hash = TokenHash::of(token);
        let holder = self.holders.iter().find(|holder| holder.key.token_hash == hash);
        Ok(holder.ok_or_else(|| ApiError::forbidden("this token holds no seat in this game"))?.color)
    }

    /// A visitor who holds both seats is taken to be the side to move.
    pub fn holder(&self, visitor: Visitor) -> Option<&Holder> {
        let theirs = self.holders.iter().filter(|holder| holder.key.visitor == visitor);
        theirs.min_by_key(|holder| holder.color != self.live.side_to_move())
    }
}
