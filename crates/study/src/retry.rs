//! Judges another try at a turn that a review marked.

use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, Turn};

use crate::{
    Blame, Budget, ReviewError,
    analyst::{Analyst, has_same_move},
    budget::Effort,
    candidate::Candidate,
};

/// A marked turn, set again.
#[derive(Clone, Copy, Debug)]
pub struct Retry {
    pub played: Turn,
    /// The review's best turn, against which every try is measured.
    pub best: Turn,
    /// The turn that the review advised, which may mend only the step at fault.
    pub advised: Turn,
}

impl Retry {
    /// The step at fault in a try after `game`, or none if it passes. Whether a turn passes depends on that turn alone, and
    /// the push is at fault exactly where the same move passes with another.
    pub fn blame(
        self,
        game: &Game,
        tried: Turn,
        engine: &mut Engine,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Blame>, ReviewError> {
        let mut analyst = Analyst { engine, budget, control };
        game.position().play(tried)?;
        if self.is_answer(tried) {
            return Ok(None);
        }
        let best = analyst.try_turn(game, self.best, Effort::Marked)?;
        if self.passes(game, tried, &best, &mut analyst)? {
            return Ok(None);
        }
        let mut siblings = game.position().legal_turns();
        siblings.retain(|&turn| turn != tried && has_same_move(turn, tried));
        siblings.sort_by_key(|&turn| !self.is_answer(turn));
        for turn in siblings {
            if self.passes(game, turn, &best, &mut analyst)? {
                return Ok(Some(Blame::Push));
            }
        }
        if [self.best, self.advised].iter().any(|answer| answer.choice() == tried.choice()) {
            return Ok(Some(Blame::Move));
        }
        let with_choice = analyst
            .best_among(game, budget.share(Effort::Marked, 1), |turn| turn.choice() == tried.choice())?;
        let is_choice_sound = match with_choice {
            Some(found) => self.passes(game, found.turn(), &best, &mut analyst)?,
            None => false,
        };
        Ok(Some(if is_choice_sound { Blame::Move } else { Blame::Choice }))
    }

    pub fn is_answer(self, turn: Turn) -> bool {
        turn == self.best || turn == self.advised
    }

    fn passes(
        self,
        game: &Game,
        turn: Turn,
        best: &Candidate,
        analyst: &mut Analyst,
    ) -> Result<bool, ReviewError> {
        Ok(self.is_answer(turn)
            || turn != self.played
                && !game.position().loses_at_once(turn)
                && !best.is_clearly_above(&analyst.try_turn(game, turn, Effort::Marked)?))
    }
}
