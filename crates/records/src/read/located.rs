//! Where in a game's text something went wrong.

use crate::Cause;

/// A cause or a concern, at a byte of the game's text.
pub(super) struct Located<T> {
    pub offset: usize,
    /// Begins the message where that is about a turn, as in `White's move 2 (Nd2/a4): `.
    pub place: String,
    pub what: T,
}

impl<T> Located<T> {
    pub fn at(offset: usize, what: T) -> Located<T> {
        Located { offset, place: String::new(), what }
    }
}

pub(super) type Fault = Box<Located<Cause>>;

pub(super) fn fault(offset: usize, cause: Cause) -> Fault {
    Box::new(Located::at(offset, cause))
}
