//! The questions that a review asks of one engine.

use std::panic::RefUnwindSafe;

use avalanche_engine::{Control, Engine, Score};
use avalanche_rules::{Game, Turn};

use crate::{
    Blame, Budget, Evaluation, FaultReason, Mark, Mistake, ReviewError, advice::advice, budget::Effort,
    candidate::Candidate,
};

/// How much of a line is shown, counting its first turn.
const LINE_TURNS: usize = 6;

/// A best line, which has a turn, and its score.
pub type BestLine = (Vec<Turn>, Score);

/// An engine, or what stands in for one.
pub(crate) trait Searcher: Send + Sync + Unpin + RefUnwindSafe {
    /// The best of these turns, or of all if there are none. A search that is stopped gives nothing.
    fn best_line(
        &mut self,
        game: &Game,
        budget: Budget,
        turns: Vec<Turn>,
        control: &Control,
    ) -> Option<BestLine>;
}

impl Searcher for Engine {
    /// Each search begins with an empty hash table, so no answer depends on which engine gave it, or in what order.
    fn best_line(
        &mut self,
        game: &Game,
        budget: Budget,
        turns: Vec<Turn>,
        control: &Control,
    ) -> Option<BestLine> {
        self.clear();
        let mut limits = budget.limits();
        limits.turns = turns;
        let line = self.search(game, &limits, control, |_| {}).lines.into_iter().next()?;
        (!control.is_stopped()).then_some((line.turns, line.score))
    }
}

pub(crate) struct Analyst<'a> {
    pub engine: &'a mut (dyn Searcher + 'static),
    pub budget: Budget,
    pub control: &'a Control,
}

impl Analyst<'_> {
    fn search(&mut self, game: &Game, budget: Budget, turns: Vec<Turn>) -> Result<Candidate, ReviewError> {
        let (turns, score) =
            self.engine.best_line(game, budget, turns, self.control).ok_or(ReviewError::Stopped)?;
        let side = game.position().side_to_move();
        Ok(Candidate { side, turns, evaluation: Evaluation::of_score(score, side) })
    }

    /// How a position stands, and the best play from it.
    pub fn evaluate(&mut self, game: &Game, effort: Effort) -> Result<(Evaluation, Vec<Turn>), ReviewError> {
        if let Some(outcome) = game.outcome() {
            return Ok((Evaluation::of_outcome(outcome), Vec::new()));
        }
        let best = self.search(game, self.budget.share(effort, 1), Vec::new())?;
        Ok((best.evaluation, best.turns))
    }

    /// Plays a turn, and judges it from the position after it.
    pub fn try_turn(&mut self, game: &Game, turn: Turn, effort: Effort) -> Result<Candidate, ReviewError> {
        let mut after = game.clone();
        after.play(turn)?;
        let (evaluation, onward) = self.evaluate(&after, effort)?;
        Ok(Candidate::backed_up(game.position().side_to_move(), turn, evaluation, &onward))
    }

    /// The best of the turns that `keep` allows, if it allows any.
    pub fn best_among(
        &mut self,
        game: &Game,
        budget: Budget,
        keep: impl Fn(Turn) -> bool,
    ) -> Result<Option<Candidate>, ReviewError> {
        let mut turns = game.position().legal_turns();
        turns.retain(|&turn| keep(turn));
        (!turns.is_empty()).then(|| self.search(game, budget, turns)).transpose()
    }

    /// The best turn but the one played.
    pub fn alternative(
        &mut self,
        game: &Game,
        played: Turn,
        effort: Effort,
    ) -> Result<Option<Candidate>, ReviewError> {
        self.best_among(game, self.budget.share(effort, 1), |turn| turn != played)
    }

    /// If the played turn earns a mark, fixes its steps one at a time, and blames the one that costs the most.
    pub fn explain(
        &mut self,
        game: &Game,
        played: &Candidate,
        best: &Candidate,
        effort: Effort,
    ) -> Result<Option<Mistake>, ReviewError> {
        let Some(mark) = Mark::for_loss(best.points() - played.points()) else { return Ok(None) };
        let turn = played.turn();
        let mut narrow = |wider: &Candidate, keep: &dyn Fn(Turn) -> bool| {
            if keep(wider.turn()) {
                return Ok(wider.clone());
            }
            // Fewer turns reach the same depth in fewer nodes.
            let found =
                self.best_among(game, self.budget.share(effort, 2), |other| other != turn && keep(other));
            found.map(|found| played.or_better(found.as_ref()).clone())
        };
        let with_choice = narrow(best, &|other| other.choice() == turn.choice())?;
        let with_move = narrow(&with_choice, &|other| has_same_move(other, turn))?;
        let steps = [
            (Blame::Push, &with_move, with_move.points() - played.points()),
            (Blame::Move, &with_choice, with_choice.points() - with_move.points()),
            (Blame::Choice, best, best.points() - with_choice.points()),
        ];
        let (blame, better, _) =
            steps.into_iter().max_by(|one, other| one.2.total_cmp(&other.2)).unwrap_or(steps[0]);
        let better_still = best.is_clearly_above(better).then(|| best.turn());
        let [refuted, better_line, best_line] = [played, better, best].map(|turn| turn.line(game.position()));
        let reason = FaultReason::find(&refuted, &[better_line, best_line], blame);
        // A line that a reason rests on is shown whole.
        let shown = |is_missed: bool| {
            let claim =
                reason.as_ref().map(|reason| &reason.claim).filter(|claim| claim.is_missed == is_missed);
            claim.map_or(0, |claim| claim.line.turns().len()).max(LINE_TURNS)
        };
        Ok(Some(Mistake {
            mark,
            blame,
            better: better.turns.iter().copied().take(shown(true)).collect(),
            refutation: refuted.turns().iter().copied().take(shown(false)).skip(1).collect(),
            advice: advice(game.position(), turn, blame, better.turn(), better_still)?,
            reason,
        }))
    }
}

/// Whether two turns differ at most in their push.
pub(crate) fn has_same_move(one: Turn, other: Turn) -> bool {
    (one.choice(), one.mv()) == (other.choice(), other.mv())
}
