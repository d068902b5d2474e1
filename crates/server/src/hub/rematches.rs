//! A rematch in the lobby is timed from its start, so an offer of a live one stands only while its maker is there.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use avalanche_app::{
    hosting::Presence,
    live::{Command, Offer},
};
use avalanche_rules::Color;

use super::room::Room;
use crate::{hosted::HostedGame, limits, lock};

const GRACE: Duration = Duration::from_millis(limits::LIVE_CHALLENGE_MS);

/// When each game's latest offer was made. A script that holds no connection open has this long for an answer.
#[derive(Default)]
pub struct RematchOffers(Mutex<HashMap<String, Instant>>);

impl RematchOffers {
    pub fn note(&self, game: &str) {
        let mut offers = lock(&self.0);
        offers.retain(|_, made| made.elapsed() < GRACE);
        offers.insert(game.into(), Instant::now());
    }

    /// The command that withdraws the opponent's offer, if they have left it behind.
    pub fn lapsed(&self, room: &Room, game: &HostedGame, seat: Color) -> Option<Command> {
        let (live, Presence { white, black, .. }) = (&game.live, room.state().presence());
        let offer =
            live.offers.rematch.filter(|offer| offer.maker != seat && !offer.maker.pick(white, black))?;
        let is_fresh = lock(&self.0).get(&live.id).is_some_and(|made| made.elapsed() < GRACE);
        (live.policy.lobby && !live.is_correspondence() && !is_fresh)
            .then_some(Command::Decline { offer: Offer::Rematch, id: Some(offer.id) })
    }
}
