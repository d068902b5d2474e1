//! A game with its seats, clocks and offers, whoever plays it.
//!
//! Nothing here does I/O or reads a clock: `now` is the server's [`Uptime`](crate::time::Uptime).
//! A refused action leaves the table as it was.

mod clock;
mod offers;
mod seats;
#[cfg(test)]
mod tests;

use avalanche_rules::{Color, Game, GameResult, Position, TurnError};
pub use clock::Clock;
pub use offers::{Offers, OpenOffer};
pub use seats::{Holder, Player};

use crate::api::{Action, NewTurn, Offer, Opponent, Status, TimeControl};

/// Clocks wait until each side has played, so that nobody loses time before they have sat down.
const UNTIMED_TURNS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub id: String,
    pub opponent: Opponent,
    pub game: Game,
    pub players: [Player; 2],
    pub holders: Vec<Holder>,
    pub clock: Option<Clock>,
    pub verdict: Option<Verdict>,
    pub offers: Offers,
    pub rematch: Option<String>,
    pub revision: u64,
    /// The revision that the last takeback made.
    pub last_takeback: u64,
    /// Milliseconds since 1970.
    pub created: u64,
}

/// An ending that the board did not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Resigned(Color),
    Flagged(Color),
    Agreed,
    Aborted,
}

/// Why an action is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error(transparent)]
    Illegal(#[from] TurnError),
    #[error("the game is over")]
    Over,
    #[error("the game is not over")]
    NotOver,
    #[error("{0}'s time has run out")]
    OutOfTime(Color),
    #[error("nobody has taken the second seat yet")]
    NoOpponent,
    #[error("both seats are taken")]
    SeatTaken,
    #[error("it is {0}'s turn")]
    NotYourTurn(Color),
    #[error("the turn is for ply {sent}, but the game is at ply {current}")]
    WrongPly { sent: usize, current: usize },
    #[error("a turn has been taken back since revision {0}")]
    TakenBack(u64),
    #[error("the game has not reached revision {0}")]
    UnknownRevision(u64),
    #[error("the game has changed since revision {0}")]
    Changed(u64),
    #[error("that offer no longer stands")]
    OfferGone,
    #[error("your opponent has made the same offer: answer theirs")]
    OfferCrossed,
    #[error("that offer is your own")]
    OwnOffer,
    #[error("both sides have played, so the game cannot be aborted: resign instead")]
    TooLateToAbort,
    #[error("you have no turn to take back")]
    NothingToTakeBack,
    #[error("the engine plays on: it takes no draws")]
    EnginePlaysOn,
    #[error("your opponent has deleted this game")]
    OpponentLeft,
    #[error("a rematch has begun")]
    RematchBegun,
    #[error("the engine is off until this game ends")]
    EngineOff,
    #[error("only a game between friends has messages")]
    NoMessages,
    #[error("the game is in play: finish, resign or abort it first")]
    InPlay,
    #[error("the seat is held on too many devices")]
    TooManyDevices,
}

impl Table {
    /// A table with nobody seated.
    pub fn new(
        id: String,
        opponent: Opponent,
        start: Position,
        clock: Option<TimeControl>,
        created: u64,
    ) -> Table {
        Table {
            id,
            opponent,
            game: Game::new(start),
            players: Default::default(),
            holders: Vec::new(),
            clock: clock.map(Clock::new),
            verdict: None,
            offers: Offers::default(),
            rematch: None,
            revision: 0,
            last_takeback: 0,
            created,
        }
    }

    pub fn side_to_move(&self) -> Color {
        self.game.position().side_to_move()
    }

    pub fn is_over(&self) -> bool {
        self.verdict.is_some() || self.game.outcome().is_some()
    }

    pub fn status(&self) -> Status {
        match self.free_seat() {
            _ if self.is_over() => Status::Over,
            Some(_) => Status::Waiting,
            None => Status::Playing,
        }
    }

    /// An aborted game has none.
    pub fn result(&self) -> Option<GameResult> {
        match self.verdict {
            None => self.game.outcome().map(|outcome| outcome.result()),
            Some(Verdict::Resigned(loser)) => Some(GameResult::win_for(!loser)),
            Some(Verdict::Flagged(late)) => Some(self.game.position().result_on_timeout(late)),
            Some(Verdict::Agreed) => Some(GameResult::Draw),
            Some(Verdict::Aborted) => None,
        }
    }

    pub fn deadline(&self) -> Option<u64> {
        self.clock?.deadline()
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && self.players[self.side_to_move().index()].level.is_some()
    }

    /// Whether the engine may not be asked about this game yet.
    pub fn is_engine_off(&self) -> bool {
        self.opponent == Opponent::Friend && !self.is_over()
    }

    /// Plays a turn. One that has been played already changes nothing, and is no error.
    pub fn play(&mut self, seat: Color, sent: &NewTurn, now: u64) -> Result<(), Denial> {
        match sent.revision {
            Some(seen) if seen < self.last_takeback => return Err(Denial::TakenBack(seen)),
            Some(seen) if seen > self.revision => return Err(Denial::UnknownRevision(seen)),
            _ if self.has_played(seat, sent) => return Ok(()),
            _ => self.expect_in_play(now)?,
        }
        if sent.ply != self.game.turns().len() {
            return Err(Denial::WrongPly { sent: sent.ply, current: self.game.turns().len() });
        }
        self.expect_turn(seat, now)?;
        self.game.play(self.game.position().parse_turn(&sent.turn)?)?;
        if let Some(clock) = &mut self.clock {
            clock.press(now);
        }
        // Playing on declines the opponent's offer of a draw.
        let draw = self.offers.draw.filter(|open| open.maker == seat && !self.is_over());
        self.offers = Offers { draw, ..Offers::default() };
        self.restart_clock(now);
        self.revision += 1;
        Ok(())
    }

    /// Whether this very turn of this seat's is in the game already.
    pub fn has_played(&self, seat: Color, sent: &NewTurn) -> bool {
        self.game.turns().get(sent.ply).is_some_and(|&played| {
            let before = &self.game.positions()[sent.ply];
            self.acts_for(seat, before.side_to_move()) && before.parse_turn(&sent.turn) == Ok(played)
        })
    }

    pub fn resign(&mut self, seat: Color, now: u64) -> Result<(), Denial> {
        self.expect_opponent(now)?;
        let loser = if self.opponent == Opponent::Oneself { self.side_to_move() } else { seat };
        self.end(Verdict::Resigned(loser), now);
        Ok(())
    }

    pub fn abort(&mut self, now: u64) -> Result<(), Denial> {
        self.expect_abortable(now)?;
        self.end(Verdict::Aborted, now);
        Ok(())
    }

    /// Ends the game if a flag has fallen.
    pub fn check_flag(&mut self, now: u64) {
        if let Err(Denial::OutOfTime(late)) = self.expect_in_play(now) {
            self.end(Verdict::Flagged(late), now);
        }
    }

    pub fn expect_hint(&self, seat: Color, now: u64) -> Result<(), Denial> {
        if self.is_engine_off() { Err(Denial::EngineOff) } else { self.expect_turn(seat, now) }
    }

    pub fn expect_messages(&self) -> Result<(), Denial> {
        if self.opponent == Opponent::Friend { Ok(()) } else { Err(Denial::NoMessages) }
    }

    /// What the holder of a seat, or else a spectator, may do.
    pub fn allowed(&self, seat: Option<Color>, now: u64) -> Vec<Action> {
        let Some(seat) = seat else {
            return if self.status() == Status::Waiting { vec![Action::Join] } else { Vec::new() };
        };
        let checks = [
            (Action::Turn, self.expect_turn(seat, now)),
            (Action::Resign, self.expect_opponent(now)),
            (Action::Abort, self.expect_abortable(now)),
            (Action::Draw, self.expect_offer(seat, Offer::Draw, now)),
            (Action::Takeback, self.expect_offer(seat, Offer::Takeback, now)),
            (Action::Rematch, self.expect_offer(seat, Offer::Rematch, now)),
            (Action::Hint, self.expect_hint(seat, now)),
            (Action::Message, self.expect_messages()),
        ];
        checks.into_iter().filter_map(|(action, check)| check.ok().map(|()| action)).collect()
    }

    fn acts_for(&self, seat: Color, color: Color) -> bool {
        seat == color || self.opponent == Opponent::Oneself
    }

    fn both_have_played(&self) -> bool {
        self.game.turns().len() >= UNTIMED_TURNS
    }

    fn expect_in_play(&self, now: u64) -> Result<(), Denial> {
        match self.deadline() {
            _ if self.is_over() => Err(Denial::Over),
            Some(deadline) if deadline <= now => Err(Denial::OutOfTime(self.side_to_move())),
            _ => Ok(()),
        }
    }

    fn expect_turn(&self, seat: Color, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        let side = self.side_to_move();
        if self.acts_for(seat, side) { Ok(()) } else { Err(Denial::NotYourTurn(side)) }
    }

    fn expect_opponent(&self, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        self.free_seat().map_or(Ok(()), |_| Err(Denial::NoOpponent))
    }

    fn expect_abortable(&self, now: u64) -> Result<(), Denial> {
        self.expect_in_play(now)?;
        if self.both_have_played() { Err(Denial::TooLateToAbort) } else { Ok(()) }
    }

    fn restart_clock(&mut self, now: u64) {
        let (side, runs) = (self.side_to_move(), self.both_have_played() && !self.is_over());
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
            if runs {
                clock.start(side, now);
            }
        }
    }

    fn end(&mut self, verdict: Verdict, now: u64) {
        self.verdict = Some(verdict);
        self.offers = Offers::default();
        self.restart_clock(now);
        self.revision += 1;
    }
}
