//! Why a turn was a fault. Each reason is read off a best line, and holds on the board.

mod arrows;
pub(crate) mod cause;
pub(crate) mod claim;
pub(crate) mod effect;
pub(crate) mod material;
mod pressure;
mod sentence;

use avalanche_rules::Game;

use self::claim::Claim;
use crate::Blame;

/// What goes wrong after a fault, or what it missed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultReason {
    text: String,
    pub(crate) claim: Claim,
}

impl FaultReason {
    /// Each line begins with its turn. The first of `better` is the advised one.
    pub(crate) fn find(played: &Game, better: &[Game], blame: Blame) -> Option<FaultReason> {
        let claim = Claim::find(played, better, blame)?;
        Some(FaultReason { text: sentence::sentence(&claim)?, claim })
    }

    /// A sentence with no full stop, such as `The push to e6 frees the bishop, which takes White's rook on a3`.
    pub fn text(&self) -> &str {
        &self.text
    }
}
