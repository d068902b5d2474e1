//! Why a turn was a fault. Each reason is read off a best line, and holds on the board.

pub(crate) mod cause;
pub(crate) mod claim;
pub(crate) mod effect;
pub(crate) mod material;
mod pressure;
mod sentence;

use avalanche_rules::{Game, Square};

use self::{cause::Cause, claim::Claim, effect::Effect};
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

    /// The moves and attacks that it speaks of, each from a square to a square, to be drawn on the position after the fault.
    pub fn arrows(&self) -> Vec<(Square, Square)> {
        let Claim { line, is_missed, effect, cause, .. } = &self.claim;
        if *effect == Effect::SelfCheck {
            let (board, us) = (line.position().board(), line.start().side_to_move());
            let checkers = board.checkers(us).into_iter().chain(line.position().pending_choice());
            return checkers.take(1).map(|from| (from, board.king(us))).collect();
        }
        let step = |ply: usize| line.turns().get(ply)?.mv().map(|mv| (mv.from(), mv.to()));
        let first = usize::from(!is_missed);
        let mut arrows = Vec::from_iter(step(first).filter(|_| !is_missed && line.turns().len() > 1));
        match (cause, effect) {
            (Some(Cause::Fork(one, other)), _) => {
                arrows.extend(step(1).into_iter().flat_map(|(_, from)| [(from, *one), (from, *other)]));
            }
            (Some(Cause::PushAttacks(square)), _) => {
                arrows.extend(line.turns()[0].push().map(|push| (push.to(), *square)))
            }
            // A later move would be drawn among pieces that have since gone elsewhere.
            (_, Effect::WinsMaterial { ply, .. }) if *ply == first + 2 => arrows.extend(step(*ply)),
            (_, Effect::Mates | Effect::Checks | Effect::UsesFreedLine | Effect::UsesUnblockedLine)
                if line.turns().len() == first + 3 =>
            {
                arrows.extend(step(first + 2));
            }
            _ => {}
        }
        arrows
    }
}
