use std::{fmt, io};

use avalanche_rules::{FenError, Outcome, Turn, TurnError, Variant, notation::Excerpt};

use crate::{MAX_GAME_BYTES, MAX_TAGS, MAX_TURNS, MAX_VARIATION_DEPTH, Note, Record};

/// Why a game, or a whole file, was refused. Each message is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("there is no game here: it is empty")]
    Empty,
    #[error("there is no game here: it is binary data, not text")]
    Binary,
    #[error("there is no game here: no tag, no FEN, and no turns such as 1. e4/f6")]
    NoGame,
    #[error("a second game begins here, and only one can be read")]
    SecondGame,

    #[error("the game is longer than the limit of {} MB of text", MAX_GAME_BYTES >> 20)]
    TooLong,
    #[error("the game has more than the limit of {MAX_TURNS} turns, variations included")]
    TooManyTurns,
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("variations are nested deeper than the limit of {MAX_VARIATION_DEPTH}")]
    TooDeep,

    #[error("this is a game of \"{0}\", not a variant of Avalanche chess that is known here")]
    OtherVariant(Excerpt),
    #[error("this looks like orthodox chess: no move has a push, as in e4/f6")]
    Orthodox,
    #[error("the start position is not valid: {0}")]
    Fen(FenError),
    #[error("the {0} tag is given twice, with different values")]
    TwoTags(&'static str),

    #[error("{0}")]
    Turn(TurnError),
    #[error("the game is already over ({0})")]
    AfterTheEnd(Outcome),
    #[error("{0} is no English piece letter, and the game does not keep to one other alphabet")]
    Letter(char),
    #[error("{0} is not in the alphabet of the earlier piece letters, and a game must keep to one")]
    MixedAlphabets(char),
    #[error(
        "a pawn and a piece both fit, and this game's capitals do not tell them apart: add the square it leaves"
    )]
    PawnOrPiece,
    #[error("the second list of moves has another turn here, {0}")]
    ListsDiffer(Turn),
    #[error("the words before it hide a turn or quote one: put them in braces, {{like this}}")]
    TurnsAmongWords,

    #[error("a comment opens with {{ and is never closed")]
    UnclosedComment,
    #[error("a variation opens with ( and is never closed")]
    UnclosedVariation,
    #[error("a bracket closes, but none is open")]
    StrayBracket,
    #[error("a variation must follow the turn that it replaces")]
    EarlyVariation,
}

/// A game that was refused, or a file that holds none. It displays with its line, turn and cause.
#[derive(Debug)]
pub struct ReadError(pub(crate) Box<Refusal>);

#[derive(Debug)]
pub(crate) struct Refusal {
    pub line: u64,
    pub place: String,
    pub cause: Cause,
    pub legal_as: Option<Variant>,
    pub record: Option<Record>,
}

impl ReadError {
    pub(crate) fn new(line: u64, cause: Cause, record: Option<Record>) -> ReadError {
        ReadError(Box::new(Refusal { line, place: String::new(), cause, legal_as: None, record }))
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The game up to the fault. There is none where the fault is the file's: it is empty, binary or
    /// unreadable, or holds no game.
    pub fn record(&self) -> Option<&Record> {
        self.0.record.as_ref()
    }

    /// Takes the [`record`](ReadError::record).
    pub fn into_record(self) -> Option<Record> {
        self.0.record
    }

    /// Another variant, in which the whole game is legal.
    pub fn legal_as(&self) -> Option<Variant> {
        self.0.legal_as
    }

    /// The turn and the cause, without the line.
    pub fn message(&self) -> String {
        let advice = self.0.legal_as.map(|variant| {
            format!(
                "; the game is legal in the {variant} variant, which is tagged [Variant \"{}\"]",
                variant.tag()
            )
        });
        let lacks_push = matches!(self.0.cause, Cause::Turn(TurnError::PushNeeded { .. }));
        let advice = advice.or_else(|| lacks_push.then(|| "; join a push to its move, as in e4/f6".into()));
        format!("{}{}{}", self.0.place, self.0.cause, advice.unwrap_or_default())
    }

    /// The line and the message, for JSON.
    pub fn note(&self) -> Note {
        Note { line: self.line(), message: self.message() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.record.is_some() {
            write!(f, "line {}: ", self.line())?;
        }
        f.write_str(&self.message())
    }
}

impl std::error::Error for ReadError {}
