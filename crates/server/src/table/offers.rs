//! Draws, takebacks and rematches.

use avalanche_rules::Color;

use super::{Denial, Holder, Table, UNTIMED_TURNS, Verdict};
use crate::api::{Offer, Opponent};

/// An offer that waits for its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenOffer {
    pub maker: Color,
    /// The revision that made it.
    pub id: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub draw: Option<OpenOffer>,
    pub takeback: Option<OpenOffer>,
    pub rematch: Option<OpenOffer>,
}

impl Offers {
    fn slot(&mut self, offer: Offer) -> &mut Option<OpenOffer> {
        match offer {
            Offer::Draw => &mut self.draw,
            Offer::Takeback => &mut self.takeback,
            Offer::Rematch => &mut self.rematch,
        }
    }

    fn named(mut self, offer: Offer, id: u64) -> Result<OpenOffer, Denial> {
        self.slot(offer).filter(|open| open.id == id).ok_or(Denial::OfferGone)
    }
}

impl Table {
    /// Makes an offer, or accepts the opponent's. Only a friend has to be asked.
    /// If this agrees a rematch, that game has `next_id`.
    pub fn offer(&mut self, seat: Color, offer: Offer, next_id: &str, now: u64) -> Result<(), Denial> {
        if self.has_offered(seat, offer) {
            return Ok(());
        }
        self.expect_offer(seat, offer, now)?;
        let maker = match *self.offers.slot(offer) {
            Some(open) => open.maker,
            None if self.opponent == Opponent::Friend => {
                self.revision += 1;
                *self.offers.slot(offer) = Some(OpenOffer { maker: seat, id: self.revision });
                return Ok(());
            }
            None => seat,
        };
        match offer {
            Offer::Draw => self.end(Verdict::Agreed, now),
            Offer::Takeback => self.take_back(maker, now),
            Offer::Rematch => {
                self.offers = Offers::default();
                self.rematch = Some(next_id.into());
                self.revision += 1;
            }
        }
        Ok(())
    }

    /// Makes an offer in the game as it stood at revision `seen`. It accepts none but a rematch.
    pub fn make_offer(
        &mut self,
        seat: Color,
        offer: Offer,
        seen: u64,
        next_id: &str,
        now: u64,
    ) -> Result<(), Denial> {
        // The engine's reply goes back with the turn before it, so it changes nothing that was meant.
        let has_engine_replied =
            self.opponent == Opponent::Engine && self.side_to_move() == seat && self.last_takeback <= seen;
        if !self.has_offered(seat, offer) {
            match self.revision.checked_sub(seen) {
                None => return Err(Denial::UnknownRevision(seen)),
                // Both players often ask for a rematch at once, and can mean only one thing.
                _ if offer == Offer::Rematch && self.offers.rematch.is_some() => {}
                _ if self.offers.slot(offer).is_some() => return Err(Denial::OfferCrossed),
                Some(changes) if changes > u64::from(has_engine_replied) => {
                    return Err(Denial::Changed(seen));
                }
                Some(_) => {}
            }
        }
        self.offer(seat, offer, next_id, now)
    }

    /// Accepts the opponent's offer with this id, and never makes one.
    pub fn accept_offer(
        &mut self,
        seat: Color,
        offer: Offer,
        id: u64,
        next_id: &str,
        now: u64,
    ) -> Result<(), Denial> {
        if self.offers.named(offer, id)?.maker == seat {
            return Err(Denial::OwnOffer);
        }
        self.offer(seat, offer, next_id, now)
    }

    /// Declines the opponent's offer, or withdraws one's own: that with this id, or else any.
    pub fn drop_offer(&mut self, offer: Offer, id: Option<u64>) -> Result<(), Denial> {
        id.map(|id| self.offers.named(offer, id)).transpose()?;
        if self.offers.slot(offer).take().is_some() {
            self.revision += 1;
        }
        Ok(())
    }

    /// The same game again, in which each player and each token has the other colour.
    pub fn with_colors_swapped(&self, id: String, created: u64) -> Table {
        let [white, black] = self.players.clone();
        Table {
            players: [black, white],
            holders: self.holders.iter().map(|holder| Holder { color: !holder.color, ..*holder }).collect(),
            ..Table::new(
                id,
                self.opponent,
                *self.game.start(),
                self.clock.map(|clock| clock.control),
                created,
            )
        }
    }

    pub(super) fn expect_offer(&self, seat: Color, offer: Offer, now: u64) -> Result<(), Denial> {
        let between_friends = self.opponent == Opponent::Friend;
        match offer {
            Offer::Draw if self.opponent == Opponent::Engine => {
                self.expect_in_play(now).and(Err(Denial::EnginePlaysOn))
            }
            Offer::Draw => self.expect_opponent(now),
            _ if self.rematch.is_some() => Err(Denial::RematchBegun),
            Offer::Takeback => {
                // With no friend to mind, even the turn that ended the game can be taken back.
                if between_friends || self.game.outcome().is_none() {
                    self.expect_opponent(now)?;
                }
                let asker = self.offers.takeback.map_or(seat, |open| open.maker);
                self.ply_before_turn_of(asker).map(drop).ok_or(Denial::NothingToTakeBack)
            }
            Offer::Rematch if !self.is_over() => Err(Denial::NotOver),
            Offer::Rematch if self.free_seat().is_some() => Err(Denial::NoOpponent),
            Offer::Rematch if between_friends && self.holders.iter().all(|holder| holder.color == seat) => {
                Err(Denial::OpponentLeft)
            }
            Offer::Rematch => Ok(()),
        }
    }

    /// Whether making this offer again would be a repeat.
    fn has_offered(&mut self, seat: Color, offer: Offer) -> bool {
        offer == Offer::Rematch && self.rematch.is_some()
            || self.offers.slot(offer).is_some_and(|open| open.maker == seat)
    }

    fn ply_before_turn_of(&self, seat: Color) -> Option<usize> {
        let before_each_turn = &self.game.positions()[..self.game.turns().len()];
        before_each_turn.iter().rposition(|position| self.acts_for(seat, position.side_to_move()))
    }

    fn take_back(&mut self, asker: Color, now: u64) {
        let (played, Some(kept)) = (self.game.turns().len(), self.ply_before_turn_of(asker)) else { return };
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
            for ply in kept.max(UNTIMED_TURNS)..played {
                clock.unpress(self.game.positions()[ply].side_to_move());
            }
        }
        self.game.truncate(kept);
        self.offers = Offers::default();
        self.restart_clock(now);
        self.revision += 1;
        self.last_takeback = self.revision;
    }
}
