//! Draws, takebacks and rematches.

use avalanche_rules::Color;

use super::{Denial, Holder, Table, Verdict};
use crate::api::{Offer, Opponent};

/// Who has made each offer that stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub draw: Option<Color>,
    pub takeback: Option<Color>,
    pub rematch: Option<Color>,
}

impl Offers {
    fn slot(&mut self, offer: Offer) -> &mut Option<Color> {
        match offer {
            Offer::Draw => &mut self.draw,
            Offer::Takeback => &mut self.takeback,
            Offer::Rematch => &mut self.rematch,
        }
    }
}

impl Table {
    /// Makes an offer, or accepts the opponent's. Only a friend has to be asked.
    /// If this agrees a rematch, that game has `next_id`.
    pub fn offer(&mut self, seat: Color, offer: Offer, next_id: &str, now: u64) -> Result<(), Denial> {
        if offer == Offer::Rematch && self.rematch.is_some() {
            return Ok(());
        }
        self.expect_offer(seat, offer, now)?;
        let offerer = match *self.offers.slot(offer) {
            Some(offerer) if offerer == seat => return Ok(()),
            Some(offerer) => offerer,
            None if self.opponent == Opponent::Friend => {
                *self.offers.slot(offer) = Some(seat);
                self.revision += 1;
                return Ok(());
            }
            None => seat,
        };
        match offer {
            Offer::Draw => self.end(Verdict::Agreed, now),
            Offer::Takeback => self.take_back(offerer, now),
            Offer::Rematch => {
                self.offers = Offers::default();
                self.rematch = Some(next_id.into());
                self.revision += 1;
            }
        }
        Ok(())
    }

    /// Declines the opponent's offer, or withdraws one's own.
    pub fn drop_offer(&mut self, offer: Offer) {
        if self.offers.slot(offer).take().is_some() {
            self.revision += 1;
        }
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
                let asker = self.offers.takeback.unwrap_or(seat);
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

    fn ply_before_turn_of(&self, seat: Color) -> Option<usize> {
        let before_each_turn = &self.game.positions()[..self.game.turns().len()];
        before_each_turn.iter().rposition(|position| self.acts_for(seat, position.side_to_move()))
    }

    fn take_back(&mut self, asker: Color, now: u64) {
        self.game.truncate(self.ply_before_turn_of(asker).unwrap_or(usize::MAX));
        self.offers = Offers::default();
        self.restart_clock(now);
        self.revision += 1;
        self.last_takeback = self.revision;
    }
}
