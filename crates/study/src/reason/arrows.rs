//! Draws a claim on the board.

use avalanche_rules::{Position, Square};

use super::{cause::Cause, claim::Claim, effect::Effect};

impl Claim {
    /// The moves and attacks that it speaks of, each from a square to a square, to be drawn on `shown`, the position after the fault.
    pub fn arrows(&self, shown: &Position) -> Vec<(Square, Square)> {
        let Claim { line, is_missed, effect, cause, .. } = self;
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
            (_, Effect::Pins(_, behind)) => arrows.extend(step(first).map(|(_, from)| (from, *behind))),
            // A later move would be drawn among pieces that have since gone elsewhere.
            (_, Effect::WinsMaterial { ply, .. }) if *ply == first + 2 => arrows.extend(step(*ply)),
            (_, Effect::Mates | Effect::Checks | Effect::UsesFreedLine | Effect::UsesUnblockedLine)
                if line.turns().len() == first + 3 =>
            {
                arrows.extend(step(first + 2));
            }
            _ => {}
        }
        // The fault may have taken away the piece that the better line moves later.
        let goes_on = |from| step(first).is_some_and(|(_, to)| to == from);
        arrows.retain(|&(from, _)| !is_missed || goes_on(from) || shown.board().occupied().contains(from));
        arrows
    }
}
