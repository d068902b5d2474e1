//! Accounts, and the sessions that act for them.

use avalanche_app::{
    club::{PlayerView, RatingView},
    live::{Member, ShownRating},
};
use avalanche_club::Rating;
use serde::{Deserialize, Serialize};

use crate::secret::Visitor;

#[derive(Clone, Debug)]
pub struct Account {
    pub id: u64,
    pub name: String,
    /// Owns its games and puzzle results, as a cookie's visitor does.
    pub visitor: Visitor,
    pub is_bot: bool,
    pub state: AccountState,
    pub created: u64,
    /// By the uptime.
    pub away_until: u64,
    /// As of now, so less certain than after its last game.
    pub rating: Rating,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccountState {
    Open,
    /// By the host. Its name and its games stay.
    Closed,
    /// Its row lasts until its games have forgotten it, and the host has dismissed any report of it.
    Deleted,
}

#[derive(Clone, Debug)]
pub struct Session {
    pub id: u64,
    /// As it was when the request came.
    pub account: Account,
    pub used: u64,
}

pub fn shown(rating: Rating) -> ShownRating {
    ShownRating { value: rating.value.round() as i32, provisional: rating.is_provisional() }
}

impl Account {
    pub fn member(&self) -> Member {
        Member {
            id: self.id,
            name: self.name.clone(),
            is_bot: self.is_bot,
            rating: shown(self.rating),
            rating_change: None,
            away_until: self.away_until,
        }
    }

    pub fn view(&self, online: bool) -> PlayerView {
        let (ShownRating { value, provisional }, &Account { wins, draws, losses, created, .. }) =
            (shown(self.rating), self);
        let deviation = self.rating.deviation.round() as i32;
        PlayerView {
            name: self.name.clone(),
            rating: RatingView { value, deviation, games: wins + draws + losses, provisional },
            wins,
            draws,
            losses,
            bot: self.is_bot,
            online,
            closed: self.state != AccountState::Open,
            created,
        }
    }
}
