//! Challenges, and the games that they begin.

use avalanche_rules::{Color, Position};
use fastrand::Rng;

use crate::{
    Error, Result, fair,
    live::{ColorRequest, LiveGame, Member, NewGame, Opponent, Policy, ShownRating, TimeControl},
    position::read_variant,
};

requests! {
    pub struct NewChallenge {
        pub variant: Option<String>,
        /// Only `friend` will do.
        pub opponent: Option<Opponent>,
        /// The maker's. `white` if absent.
        pub color: Option<ColorRequest>,
        pub fen: Option<String>,
        pub fair: Option<bool>,
        pub clock: Option<TimeControl>,
        pub rated: Option<bool>,
        /// A name, or absent for anyone.
        pub to: Option<String>,
        pub min_rating: Option<i32>,
        pub max_rating: Option<i32>,
    }
}

stored! {
    /// The game that a challenge offers, and to whom.
    pub struct Terms {
        pub variant: String,
        pub fen: Option<String>,
        /// Whether a fair start is drawn when it is accepted.
        #[serde(default)]
        pub fair: bool,
        /// The maker's.
        pub color: ColorRequest,
        pub clock: Option<TimeControl>,
        pub rated: bool,
        pub min_rating: Option<i32>,
        pub max_rating: Option<i32>,
    }
}

answers! {
    pub struct Challenge {
        pub id: String,
        pub from: String,
        pub to: Option<String>,
        #[serde(flatten)]
        pub terms: Terms,
        /// These three are of its maker.
        pub rating: ShownRating,
        pub bot: bool,
        pub online: bool,
        pub created: u64,
    }

    pub struct Challenges {
        pub challenges: Vec<Challenge>,
        pub invitations: Vec<Invitation>,
    }

    /// To a tournament.
    pub struct Invitation {
        pub id: String,
        pub name: String,
        pub from: String,
    }
}

impl NewChallenge {
    pub fn terms(&self) -> Result<Terms> {
        let terms = Terms {
            variant: read_variant(self.variant.as_deref())?.unwrap_or_default().to_string(),
            fen: self.fen.clone(),
            fair: self.fair.unwrap_or(false),
            color: self.color.unwrap_or(ColorRequest::White),
            clock: self.clock,
            rated: self.rated.unwrap_or(false),
            min_rating: self.min_rating,
            max_rating: self.max_rating,
        };
        let (game, _) = terms.new_game().open(String::new(), 0, &mut Rng::with_seed(0))?;
        let has_range = terms.min_rating.or(terms.max_rating).is_some();
        let fault = if self.opponent.is_some_and(|opponent| opponent != Opponent::Friend) {
            "a challenge is to another account, so it takes no \"opponent\""
        } else if terms.rated && terms.fen.is_some() {
            "a rated game begins at its variant's start or a fair one, so it takes no \"fen\""
        } else if terms.min_rating.zip(terms.max_rating).is_some_and(|(least, most)| least > most) {
            "\"min_rating\" is above \"max_rating\""
        } else if has_range && self.to.is_some() {
            "a challenge is to a name or to a range of ratings, not to both"
        } else {
            return Ok(Terms { fen: terms.fen.as_ref().map(|_| game.game.start().fen()), ..terms });
        };
        Err(Error::invalid(fault))
    }
}

impl Terms {
    pub fn is_live(&self) -> bool {
        self.clock.is_some_and(TimeControl::is_live)
    }

    pub fn admits(&self, rating: i32) -> bool {
        (self.min_rating.unwrap_or(i32::MIN)..=self.max_rating.unwrap_or(i32::MAX)).contains(&rating)
    }

    /// The game between a challenge's maker and whoever accepts it, and the maker's colour.
    pub fn begin(
        &self,
        id: String,
        [maker, taker]: [Member; 2],
        (created, now): (u64, u64),
        rng: &mut Rng,
    ) -> Result<(LiveGame, Color)> {
        let (mut live, color) = self.new_game().open(id, created, rng)?;
        live.policy = Policy { lobby: true, rated: self.rated, ..live.policy };
        live.seat_member(color, maker);
        live.seat_member(!color, taker);
        live.restart_clock(now);
        Ok((live, color))
    }

    fn new_game(&self) -> NewGame {
        let Terms { variant, fen, fair, color, clock, .. } = self.clone();
        NewGame {
            variant: Some(variant),
            fen,
            fair: Some(fair),
            color: Some(color),
            clock,
            ..NewGame::default()
        }
    }
}

/// In rating points, a little under White's lead in the engine's quickest games: see docs/club.md.
pub fn whites_advantage(start: &Position) -> f64 {
    match (start.variant().is_reversed(), start.variant().is_balanced()) {
        _ if fair::line_to(start).is_some() => 0.0,
        (false, true) => 55.0,
        (true, false) => 80.0,
        _ => 65.0,
    }
}
