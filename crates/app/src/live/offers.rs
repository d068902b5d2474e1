//! Draws, takebacks and rematches.

use avalanche_rules::Color;

use super::{
    command::{Denial, Event, Offer},
    game::{LiveGame, Offers, OpenOffer, UNTIMED_TURNS},
    participant::Participant,
    verdict::Verdict,
};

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

impl LiveGame {
    pub(super) fn offer(
        &mut self,
        seat: Color,
        offer: Offer,
        seen: Option<u64>,
        now: u64,
    ) -> Result<Option<Event>, Denial> {
        let open = *self.offers.slot(offer);
        if offer == Offer::Rematch && self.rematch.is_some() || open.is_some_and(|open| open.maker == seat) {
            return Ok(None);
        }
        seen.map_or(Ok(()), |seen| self.expect_as_seen(seat, offer, open.is_some(), seen))?;
        self.expect_offer(seat, offer, now)?;
        // By post, the next game's first link is itself the offer.
        let waits = self.policy.needs_consent && !(self.policy.by_post && offer == Offer::Rematch);
        Ok(match offer {
            _ if open.is_none() && waits => {
                *self.offers.slot(offer) = Some(OpenOffer { maker: seat, id: self.revision + 1 });
                Some(Event::Offered(offer))
            }
            Offer::Draw => {
                self.end(Verdict::Agreed, now);
                None
            }
            Offer::Takeback => self.take_back(open.map_or(seat, |open| open.maker), now),
            Offer::Rematch => {
                self.offers = Offers::default();
                Some(Event::RematchAgreed)
            }
        })
    }

    pub(super) fn accept(
        &mut self,
        seat: Color,
        offer: Offer,
        id: u64,
        now: u64,
    ) -> Result<Option<Event>, Denial> {
        if self.offers.named(offer, id)?.maker == seat {
            return Err(Denial::OwnOffer);
        }
        self.offer(seat, offer, None, now)
    }

    pub(super) fn decline(&mut self, offer: Offer, id: Option<u64>) -> Result<Option<Event>, Denial> {
        id.map(|id| self.offers.named(offer, id)).transpose()?;
        Ok(self.offers.slot(offer).take().map(|_| Event::Declined(offer)))
    }

    pub fn expect_offer(&self, seat: Color, offer: Offer, now: u64) -> Result<(), Denial> {
        match offer {
            Offer::Draw if self.engine().is_some() => {
                self.expect_in_play(now).and(Err(Denial::EnginePlaysOn))
            }
            Offer::Draw => self.expect_opponent(now),
            _ if self.rematch.is_some() => Err(Denial::RematchBegun),
            Offer::Takeback if self.tournament.is_some() => self.expect_no_tournament("taken back"),
            Offer::Rematch if self.tournament.is_some() => self.expect_no_tournament("played again"),
            Offer::Takeback if self.policy.by_post => Err(Denial::MayBeSent),
            Offer::Takeback if self.policy.rated => Err(Denial::RatedTakeback),
            Offer::Takeback => {
                // With no friend to mind, even the turn that ended the game can be taken back.
                if self.policy.needs_consent || self.game.outcome().is_none() {
                    self.expect_opponent(now)?;
                }
                let asker = self.offers.takeback.map_or(seat, |open| open.maker);
                self.ply_before_turn_of(asker).map(drop).ok_or(Denial::NothingToTakeBack)
            }
            Offer::Rematch if !self.is_over() => Err(Denial::NotOver),
            Offer::Rematch => match self.participants[(!seat).index()] {
                Participant::Nobody => Err(Denial::NoOpponent),
                Participant::Person { has_left: true, .. } => Err(Denial::OpponentLeft),
                _ => Ok(()),
            },
        }
    }

    /// An offer must mean what it did at the revision that its maker saw.
    fn expect_as_seen(&self, seat: Color, offer: Offer, crosses: bool, seen: u64) -> Result<(), Denial> {
        // The engine's reply goes back with the turn before it, so it changes nothing that was meant.
        let has_engine_replied =
            self.engine().is_some() && self.side_to_move() == seat && self.last_takeback <= seen;
        match self.revision.checked_sub(seen) {
            None => Err(Denial::UnknownRevision(seen)),
            // Both players often ask for a rematch at once, and can mean only one thing.
            _ if crosses && offer == Offer::Rematch => Ok(()),
            _ if crosses => Err(Denial::OfferCrossed),
            Some(changes) if changes > u64::from(has_engine_replied) => Err(Denial::Changed(seen)),
            Some(_) => Ok(()),
        }
    }

    fn ply_before_turn_of(&self, seat: Color) -> Option<usize> {
        let before_each_turn = &self.game.positions()[..self.game.turns().len()];
        before_each_turn.iter().rposition(|position| self.acts_for(seat, position.side_to_move()))
    }

    fn take_back(&mut self, asker: Color, now: u64) -> Option<Event> {
        let kept = self.ply_before_turn_of(asker)?;
        let undone = self.game.turns()[kept..].to_vec();
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
            for ply in kept.max(UNTIMED_TURNS)..self.game.turns().len() {
                clock.unpress(self.game.positions()[ply].side_to_move());
            }
        }
        self.game.truncate(kept);
        self.conditionals.clear();
        self.offers = Offers::default();
        self.restart_clock(now);
        self.last_takeback = self.revision + 1;
        Some(Event::TookBack(undone))
    }
}
