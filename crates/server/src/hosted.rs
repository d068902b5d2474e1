//! A live game with the credentials that may act in it.

use avalanche_app::live::{Command, Event, LiveGame, Member, Opponent, Participant};
use avalanche_rules::Color;

use crate::{
    account::Account,
    error::{ApiError, ApiResult},
    limits,
    secret::{Key, TokenHash, Visitor},
};

/// It has a space, so it is no account's name.
const FORMER_MEMBER: &str = "A former member";

#[derive(Clone, Debug)]
pub struct HostedGame {
    pub live: LiveGame,
    /// A game that nobody holds is deleted, unless it is rated or a tournament's.
    pub holders: Vec<Holder>,
}

/// A browser or script that may act for a seat. Where two play at one screen it acts for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    pub color: Color,
    pub key: Key,
}

impl HostedGame {
    pub fn join(
        &mut self,
        key: Key,
        name: Option<String>,
        member: Option<Member>,
        now: u64,
    ) -> ApiResult<Vec<Event>> {
        let events = self.live.apply(Command::Join { name }, now)?;
        if member.is_some() && self.holder(key.visitor).is_some() {
            return Err(ApiError::conflict("you hold the other seat"));
        }
        if let [Event::Joined(color)] = events[..] {
            self.holders.push(Holder { color, key });
            member.into_iter().for_each(|member| self.live.seat_member(color, member));
        }
        Ok(events)
    }

    /// Passes a browser's seats to an account. Their tokens still work, and a game that has ended keeps its names.
    pub fn adopt(&mut self, browser: Visitor, account: &Account, now: u64) -> ApiResult<Vec<Event>> {
        let Some(&Holder { color, .. }) = self.holder(browser) else { return Ok(Vec::new()) };
        let theirs = self.holders.iter_mut().filter(|holder| holder.key.visitor == browser);
        theirs.for_each(|holder| holder.key.visitor = account.visitor);
        self.name_seat(color, account);
        Ok(self.live.apply(Command::Share, now)?)
    }

    /// Gives an account a nameless seat that it holds, and so its vacation and its reminders there.
    fn name_seat(&mut self, color: Color, account: &Account) {
        let holds_both =
            self.holders.iter().any(|holder| holder.key.visitor == account.visitor && holder.color != color);
        if !(holds_both || self.live.is_over() || self.live.policy.one_screen)
            && self.live.member(color).is_none()
        {
            self.live.seat_member(color, account.member());
        }
    }

    /// Those that go by its name, and the nameless ones that it holds.
    pub fn seats_of(&self, account: &Account) -> Vec<Color> {
        let holds = |color| {
            self.holders.iter().any(|holder| holder.color == color && holder.key.visitor == account.visitor)
        };
        let is_theirs = |&color: &Color| {
            self.live.member(color).map_or_else(|| holds(color), |member| member.id == account.id)
        };
        Color::ALL.into_iter().filter(is_theirs).collect()
    }

    /// Ends a game against a person, for a seat that will never play again.
    pub fn forfeit(&mut self, seat: Color, now: u64) -> ApiResult<Vec<Event>> {
        if self.live.is_over() || self.live.opponent() != Opponent::Friend {
            return Ok(Vec::new());
        }
        if self.live.tournament.is_some() {
            let gone = Color::ALL.map(|color| color == seat);
            return Ok(self.live.apply(Command::Withdraw { gone, by_ruling: false }, now)?);
        }
        let aborted = self.live.apply(Command::Abort, now);
        let resigned = aborted.or_else(|_| self.live.apply(Command::Resign { seat }, now));
        Ok(resigned.or_else(|_| self.live.apply(Command::CheckFlag, now))?)
    }

    /// Takes a deleted account's name off these seats.
    pub fn forget(&mut self, visitor: Visitor, seats: &[Color], now: u64) -> ApiResult<Vec<Event>> {
        self.holders.retain(|holder| holder.key.visitor != visitor);
        for seat in seats {
            (self.live.participants[seat.index()], self.live.members[seat.index()]) =
                (Participant::person(Some(FORMER_MEMBER.into())), None);
        }
        self.live.note_who_has_left(self.held_seats());
        self.live.offers.rematch = None;
        Ok(self.live.apply(Command::Share, now)?)
    }

    pub fn is_deleted(&self) -> bool {
        self.holders.is_empty() && !self.live.is_kept()
    }

    /// Lets another device act for a seat.
    pub fn share(
        &mut self,
        color: Color,
        key: Key,
        account: Option<&Account>,
        now: u64,
    ) -> ApiResult<Vec<Event>> {
        let holders = || self.holders.iter().filter(|holder| holder.color == color);
        if holders().any(|holder| holder.key.visitor == key.visitor) {
            return Ok(Vec::new());
        }
        if holders().count() >= limits::DEVICES_A_SEAT {
            return Err(ApiError::too_many_held("the seat is held on too many devices"));
        }
        self.holders.push(Holder { color, key });
        account.into_iter().for_each(|account| self.name_seat(color, account));
        Ok(self.live.apply(Command::Share, now)?)
    }

    /// Gives up a visitor's seats.
    pub fn leave(&mut self, visitor: Visitor, now: u64) -> ApiResult<Vec<Event>> {
        self.holders.retain(|holder| holder.key.visitor != visitor);
        Ok(self.live.apply(Command::Leave { still_held: self.held_seats() }, now)?)
    }

    /// Each token holds the other colour there.
    pub fn begin_rematch(&mut self, id: String, created: u64, now: u64) -> HostedGame {
        let holders = self.holders.iter().map(|holder| Holder { color: !holder.color, ..*holder }).collect();
        HostedGame { live: self.live.begin_rematch(id, created, now), holders }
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
