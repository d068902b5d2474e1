use std::fmt;

use avalanche_rules::{Choice, GameResult, Outcome, notation::Excerpt};

use crate::Note;

/// What was odd about a game that was read all the same. Each message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Concern {
    #[error("the last move has no push, so it is kept as a comment")]
    LastPushMissing,
    #[error("the game had ended by self-check, so the capture of the king is kept as a comment")]
    KingCaptured,
    #[error("no move follows the choice {0}, so it is kept as a comment")]
    StopsBeforeChoice(Choice),
    #[error("the push had ended the game, so the choice {0} is kept as a comment")]
    ChoiceAfterTheEnd(Choice),
    #[error("the record says {written}, but the board decides: {board}")]
    #[non_exhaustive]
    ResultContradicted { written: GameResult, board: Outcome },
    #[error("the Result tag says {tag} and the moves end in {moves}, so the result is left open")]
    #[non_exhaustive]
    TwoResults { tag: GameResult, moves: GameResult },
    #[error("\"{0}\" is not a result, so it is kept as a comment")]
    UnknownResult(Excerpt),
    #[error("\"{0}\" is not read as a result, so the game is left open: end it with 1-0, 0-1 or 1/2-1/2")]
    ResultInWords(Excerpt),
    #[error("the {0} tag is given twice, so its second value is kept as a comment")]
    RepeatedTag(Excerpt),
    #[error("the {0} tag does not end in \"], so it is read to the end of its line")]
    UnclosedTag(Excerpt),
    #[error("\"{0}\" is not read as a turn, and is kept as a comment")]
    Words(Excerpt),
    #[error("a comment runs over a move and into another {{: check that its }} is not missing")]
    CommentRunsOn,
    #[error("move {expected} is numbered {written}: check that no turn is missing")]
    #[non_exhaustive]
    Misnumbered { written: u32, expected: u32 },
    #[error("the side that is not to move is in check, so the game is over before it begins")]
    StartsInSelfCheck,
    #[error("no side may pass, so the variation is kept as a comment from here on")]
    NullMove,
    #[error("the game is over here ({0}), so the turns that vchess.club played on are kept as a comment")]
    PlayedOn(Outcome),
    #[error(
        "castling rights that this variant lacks are dropped: if it is a 960 game, tag it [Variant \"Avalanche 960\"]"
    )]
    CastlingDropped,
    #[error("a character is lost, and stands as \u{fffd}: the text may be in another encoding")]
    Undecodable,
}

/// A remark on one line of a game that was read. It displays with its line, turn and concern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: u64,
    pub(crate) place: String,
    pub(crate) concern: Concern,
}

impl Warning {
    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was odd.
    pub fn concern(&self) -> &Concern {
        &self.concern
    }

    /// The turn and the concern, without the line.
    pub fn message(&self) -> String {
        format!("{}{}", self.place, self.concern)
    }

    /// The line and the message, for JSON.
    pub fn note(&self) -> Note {
        Note { line: self.line, message: self.message() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message())
    }
}
