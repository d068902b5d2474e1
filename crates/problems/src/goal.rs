//! Mate and stalemate as problems define them.

use avalanche_rules::{Choice, Position, raw::RawPosition};

use crate::turns::{choices, safe_move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// In check, with no safe turn.
    Mate,
    /// Not in check, and with no move whatever the choice.
    Stalemate,
}

impl Goal {
    pub fn sign(self) -> &'static str {
        if self == Goal::Mate { "#" } else { "=" }
    }

    /// Whether the side to move suffers it.
    #[inline(always)]
    pub(crate) fn is_reached(self, position: &Position) -> bool {
        match (self, position.is_check()) {
            (Goal::Mate, true) => choices(position).all(|(_, chosen)| safe_move(&chosen).is_none()),
            (Goal::Stalemate, false) => choices(position).all(|(_, chosen)| !chosen.has_move()),
            _ => false,
        }
    }

    /// The choices that defend against mate by stalemating their chooser.
    pub(crate) fn escapes(self, position: &Position) -> impl Iterator<Item = Choice> {
        let applies = self == Goal::Mate && position.pushed_to_last_rank().is_some() && !position.is_check();
        let chosen = applies.then(|| choices(position)).into_iter().flatten();
        chosen.filter_map(|(choice, chosen)| choice.filter(|_| !chosen.has_move()))
    }
}
