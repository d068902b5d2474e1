use std::{fmt, str::FromStr};

use crate::{Color, Position, excerpt::Excerpt};

/// Who won. It displays and parses as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
}

impl GameResult {
    /// A win for one side.
    pub fn win_for(winner: Color) -> GameResult {
        winner.pick(GameResult::WhiteWins, GameResult::BlackWins)
    }

    /// The side that won, unless the game was drawn.
    pub fn winner(self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| GameResult::win_for(color) == self)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn as_str(self) -> &'static str {
        match self {
            GameResult::WhiteWins => "1-0",
            GameResult::BlackWins => "0-1",
            GameResult::Draw => "1/2-1/2",
        }
    }

    /// The result that [`as_str`](GameResult::as_str) writes this way. An unfinished game's `*` is none.
    pub fn from_text(text: &str) -> Option<GameResult> {
        [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw]
            .into_iter()
            .find(|result| result.as_str() == text)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Text that names no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a result: use 1-0, 0-1 or 1/2-1/2")]
pub struct ParseResultError(Excerpt);

impl FromStr for GameResult {
    type Err = ParseResultError;

    fn from_str(text: &str) -> Result<GameResult, ParseResultError> {
        GameResult::from_text(text).ok_or_else(|| ParseResultError(Excerpt::new(text)))
    }
}

/// How the board ended a game. It displays as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A push, or the choice that followed it, left the pusher in check.
    SelfCheck,
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side can give mate.
    InsufficientMaterial,
    /// A position occurred for the third time.
    Repetition,
    /// 100 turns passed with no capture, pawn move or push.
    FiftyMoves,
}

impl Reason {
    /// The name used in JSON, such as `self-check`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Reason::SelfCheck => "self-check",
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::InsufficientMaterial => "insufficient-material",
            Reason::Repetition => "repetition",
            Reason::FiftyMoves => "fifty-moves",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The end of a game. It displays as a phrase, such as `White wins by checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    result: GameResult,
    reason: Reason,
}

impl Outcome {
    /// Who won.
    pub const fn result(self) -> GameResult {
        self.result
    }

    /// Why the game ended.
    pub const fn reason(self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            Reason::InsufficientMaterial => "insufficient material",
            Reason::FiftyMoves => "the fifty-move rule",
            other => other.as_str(),
        };
        match self.result.winner() {
            Some(winner) if self.reason == Reason::SelfCheck => {
                write!(f, "{winner} wins by {}'s {reason}", !winner)
            }
            Some(winner) => write!(f, "{winner} wins by {reason}"),
            None => write!(f, "Draw by {reason}"),
        }
    }
}

impl Position {
    /// How the game has ended, if it has. Only a [`Game`](crate::Game) knows of repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        self.judge(false)
    }

    /// The result if `flagged` runs out of time here.
    pub fn result_on_timeout(&self, flagged: Color) -> GameResult {
        if self.board.has_insufficient_material(!flagged) {
            GameResult::Draw
        } else {
            GameResult::win_for(!flagged)
        }
    }

    pub(crate) fn judge(&self, third_occurrence: bool) -> Option<Outcome> {
        let us = self.side_to_move;
        let (result, reason) = if self.is_self_check() {
            (GameResult::win_for(us), Reason::SelfCheck)
        } else if self.pushed_to_last_rank().is_none() && !self.has_move() {
            if self.is_check() {
                (GameResult::win_for(!us), Reason::Checkmate)
            } else {
                (GameResult::Draw, Reason::Stalemate)
            }
        } else if self.board.has_insufficient_material(us) && self.board.has_insufficient_material(!us) {
            (GameResult::Draw, Reason::InsufficientMaterial)
        } else if third_occurrence {
            (GameResult::Draw, Reason::Repetition)
        } else if self.halfmoves >= 100 {
            (GameResult::Draw, Reason::FiftyMoves)
        } else {
            return None;
        };
        Some(Outcome { result, reason })
    }
}
