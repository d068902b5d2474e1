//! A played game as a browser stores it. A backup can bring any text here, so all is checked when it is read.

use avalanche_rules::{Color, Game, Turn};

use crate::{
    Error, Result,
    archive::OwnTags,
    live::{
        Clock, LiveGame, Offers, OpenOffer, Opponent, Participant, Policy, Staircase, Strength, TimeControl,
        Verdict,
    },
    position::read_position,
    text,
    view::Side,
};

const LONGEST_ID: usize = 32;
/// The end of the year 9999, past which PGN has no date.
const LAST_INSTANT: u64 = 253_402_300_799_999;

stored! {
    /// Instants are milliseconds since 1970, and pairs have White first.
    pub struct SavedGame {
        pub id: String,
        pub variant: String,
        /// The start.
        pub fen: String,
        /// In coordinate form, between spaces.
        pub turns: String,
        /// A friend plays by post.
        pub opponent: Opponent,
        pub seat: Side,
        pub names: [Option<String>; 2],
        /// The engine's, such as `level 3` or `Elo 1350`.
        pub strength: Option<String>,
        /// The last change of an adaptive strength.
        pub step: Option<i16>,
        pub clock: Option<SavedClock>,
        pub verdict: Option<String>,
        /// Who offers a draw, and the offer's id.
        pub draw: Option<(Side, u32)>,
        pub rematch: Option<String>,
        pub revision: u32,
        pub last_takeback: u32,
        pub created: u64,
        pub own_tags: OwnTags,
        /// Whether the last change came in a friend's link.
        pub received: bool,
    }

    pub struct SavedClock {
        pub control: TimeControl,
        pub banked: [u64; 2],
        /// When the clock of the side to move began to run.
        pub since: Option<u64>,
    }
}

/// A live game with what only its one holder knows of it.
#[derive(Clone, Debug, PartialEq)]
pub struct LocalGame {
    pub live: LiveGame,
    pub seat: Color,
    pub own_tags: OwnTags,
    pub received: bool,
}

/// An id goes into addresses as it is.
pub fn checked_id(id: &str) -> Result<String> {
    let is_plain =
        (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_plain.then(|| id.into()).ok_or_else(|| Error::invalid("a game's id is up to 32 letters and digits"))
}

impl SavedGame {
    pub fn read(&self) -> Result<LocalGame> {
        let mut game = Game::new(read_position(Some(&self.variant), Some(&self.fen))?);
        game.play_line(&self.turns).map_err(Error::invalid)?;
        let times = self.clock.iter().flat_map(|clock| clock.banked.into_iter().chain(clock.since));
        if times.chain([self.created]).any(|time| time > LAST_INSTANT) {
            return Err(Error::invalid("a time is past the year 9999"));
        }
        let clock = self.clock.as_ref().map(|&SavedClock { control, banked, since }| -> Result<Clock> {
            let running = since.map(|since| (game.position().side_to_move(), since));
            Ok(Clock { control: control.check().map_err(Error::invalid)?, banked, running })
        });
        let verdict = self.verdict.as_deref().map(Verdict::outside_tournament);
        let draw = self.draw.map(|(maker, id)| OpenOffer { maker: maker.into(), id: id.into() });
        let live = LiveGame {
            id: checked_id(&self.id)?,
            participants: [self.participant(Color::White)?, self.participant(Color::Black)?],
            policy: match self.opponent {
                Opponent::Friend => Policy::BY_POST,
                opponent => Policy::against(opponent),
            },
            clock: clock.transpose()?,
            tournament: None,
            verdict: verdict.transpose()?,
            offers: Offers { draw, ..Offers::default() },
            rematch: self.rematch.as_deref().map(checked_id).transpose()?,
            revision: self.revision.into(),
            last_takeback: self.last_takeback.into(),
            created: self.created,
            members: [None, None],
            first_turn_by: None,
            conditionals: Vec::new(),
            game,
        };
        Ok(LocalGame {
            live,
            seat: self.seat.into(),
            own_tags: self.own_tags.clone(),
            received: self.received,
        })
    }

    fn participant(&self, color: Color) -> Result<Participant> {
        if self.opponent != Opponent::Engine || color == self.seat.into() {
            return text::name(self.names[color.index()].as_deref()).map(Participant::person);
        }
        let strength = self.strength.as_deref().and_then(|strength| strength.parse().ok());
        Ok(Participant::Engine(match (strength, self.step) {
            (Some(Strength::Elo(elo)), Some(step)) => Strength::Adaptive(Staircase { elo, step }),
            (Some(strength), None) => strength,
            _ => return Err(Error::invalid("the engine's strength is not known")),
        }))
    }
}

impl From<&LocalGame> for SavedGame {
    fn from(LocalGame { live, seat, own_tags, received }: &LocalGame) -> SavedGame {
        let strength = live.engine().map(|(_, strength)| strength);
        SavedGame {
            id: live.id.clone(),
            variant: live.game.start().variant().to_string(),
            fen: live.game.start().fen(),
            turns: live.game.turns().iter().map(Turn::to_string).collect::<Vec<_>>().join(" "),
            opponent: live.opponent(),
            seat: (*seat).into(),
            names: live.participants.each_ref().map(|participant| participant.name().map(Into::into)),
            strength: strength.map(|strength| strength.to_string()),
            step: strength.and_then(Strength::staircase).map(|staircase| staircase.step),
            clock: live.clock.map(|Clock { control, banked, running }| SavedClock {
                control,
                banked,
                since: running.map(|(_, since)| since),
            }),
            verdict: live.verdict.map(Verdict::word).map(Into::into),
            draw: live.offers.draw.map(|open| (open.maker.into(), open.id as u32)),
            rematch: live.rematch.clone(),
            revision: live.revision as u32,
            last_takeback: live.last_takeback as u32,
            created: live.created,
            own_tags: own_tags.clone(),
            received: *received,
        }
    }
}
