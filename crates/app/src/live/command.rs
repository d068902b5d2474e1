//! What can be asked of a live game, and what comes of it.

use avalanche_rules::{Color, Turn, TurnError};

use super::tournament::Ruling;
use crate::{Cause, Error};

unit_enums! {
    pub enum Offer { Draw, Takeback, Rematch }

    pub enum Action { Join, Turn, Resign, Abort, Draw, Takeback, Rematch, Hint, Message, Conditionals }
}

requests! {
    pub struct NewTurn {
        /// The number of turns already played.
        pub ply: usize,
        /// In either form.
        pub turn: String,
        /// The game's revision as the sender saw it.
        pub revision: Option<u64>,
    }

    pub struct NewConditionals {
        /// The game's revision as the sender saw it.
        pub revision: u64,
        /// Each is a turn of the opponent's and the reply, any number of times.
        pub lines: Vec<Vec<String>>,
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Takes the free seat.
    Join {
        name: Option<String>,
    },
    /// A turn that has been played already changes nothing, and is no error.
    Play {
        seat: Color,
        turn: NewTurn,
    },
    Resign {
        seat: Color,
    },
    Abort,
    /// Ends the game if a flag has fallen.
    CheckFlag,
    /// Makes an offer in the game as it stood at revision `seen`, and accepts none but a rematch. With no
    /// revision it makes the offer, or accepts the opponent's.
    Offer {
        seat: Color,
        offer: Offer,
        seen: Option<u64>,
    },
    /// Accepts the opponent's offer with this id, and never makes one.
    Accept {
        seat: Color,
        offer: Offer,
        id: u64,
    },
    /// Declines the opponent's offer, or withdraws one's own: that with this id, or else any.
    Decline {
        offer: Offer,
        id: Option<u64>,
    },
    /// Replaces all the seat's conditional turns.
    SetConditionals {
        seat: Color,
        conditionals: NewConditionals,
    },
    /// The seat's member begins, lengthens or ends a vacation.
    Away {
        seat: Color,
        until: u64,
    },
    /// These seats' players have left its tournament. Where a ruling has removed one, that changes no rating.
    Withdraw {
        gone: [bool; 2],
        by_ruling: bool,
    },
    /// Its tournament's organiser adds time or gives a result, which may replace the one that it has.
    Rule(Ruling),
    /// Takes back a result that the board did not decide.
    Reopen,
    /// Another device takes up a seat.
    Share,
    /// A device gives up the game. Others may still hold either seat.
    Leave {
        still_held: [bool; 2],
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Joined(Color),
    Played(Turn),
    Offered(Offer),
    Declined(Offer),
    TookBack(Vec<Turn>),
    /// The shell should now begin the rematch.
    RematchAgreed,
    /// The revision does not count it, or the opponent could tell.
    ConditionalsSet,
    VacationChanged,
    Ruled,
    Reopened,
    DevicesChanged,
    Ended,
}

/// Why a command is refused.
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
    #[error("a turn by post cannot be taken back")]
    MayBeSent,
    #[error("the engine plays on: it takes no draw offers")]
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
    #[error("a rated game has no takebacks")]
    RatedTakeback,
    #[error("a rated game cannot be deleted")]
    RatedStays,
    #[error("a tournament's game cannot be {0}")]
    InTournament(&'static str),
    #[error("{0}")]
    BadRuling(&'static str),
    #[error("conditional turns are for games between people by days, or with no clock")]
    NotCorrespondence,
    #[error("it is your turn: play it first")]
    YourTurn,
    #[error("{0}")]
    BadConditionals(String),
}

impl From<Denial> for Error {
    fn from(denial: Denial) -> Error {
        let is_invalid = matches!(denial, Denial::Illegal(_) | Denial::BadConditionals(_));
        if is_invalid { Cause::Invalid } else { Cause::Conflict }.error(denial)
    }
}
