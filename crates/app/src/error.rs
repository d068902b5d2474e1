//! Why a request is refused.

use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Invalid,
    NotFound,
    /// It would be good from someone else.
    Forbidden,
    /// The request would be good in another state of the game.
    Conflict,
    TooLarge,
    /// The search was stopped before it had an answer.
    Stopped,
}

impl Cause {
    pub fn error(self, message: impl Display) -> Error {
        Error { cause: self, message: message.to_string() }
    }
}

impl Error {
    pub fn invalid(message: impl Display) -> Error {
        Cause::Invalid.error(message)
    }

    pub fn stopped() -> Error {
        Cause::Stopped.error("the request was interrupted: try again")
    }
}
