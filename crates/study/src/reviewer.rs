use std::{fmt, time::Duration};

use avalanche_engine::{Control, Engine, Limits};
use avalanche_rules::{Game, Turn, TurnError};

use crate::{Blame, Evaluation, Judgement, Mark, Mistake, Review, advice::advice};

/// The longest line that is shown for a better turn.
const LINE_TURNS: usize = 6;

/// How long to search each position. A doubtful turn takes about three times as long.
///
/// The default is a tenth of a second, so a review takes no longer on a slow computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
}

impl Budget {
    /// A number of nodes. With one thread, the same game then always gets the same review.
    pub const fn nodes(nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), time: None }
    }

    /// A length of time. The review then depends on the computer and its load.
    pub const fn time(time: Duration) -> Budget {
        Budget { nodes: None, time: Some(time) }
    }

    fn share(self, parts: u32) -> Limits {
        let mut limits = Limits::default();
        limits.nodes = self.nodes.map(|nodes| nodes.div_ceil(parts.into()));
        limits.time = self.time.map(|time| time / parts);
        limits
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::time(Duration::from_millis(100))
    }
}

/// Why there is no review, or no judgement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The control was stopped.
    #[error("the review was stopped")]
    Stopped,
    /// The turn to judge is not legal.
    #[error(transparent)]
    Turn(#[from] TurnError),
}

/// A first turn with the play that follows, and how the game stands for it.
#[derive(Clone)]
struct Candidate {
    turns: Vec<Turn>,
    evaluation: Evaluation,
    /// The expected points of the side that plays it.
    points: f64,
}

impl Candidate {
    fn new(game: &Game, turns: Vec<Turn>, evaluation: Evaluation) -> Candidate {
        Candidate { turns, evaluation, points: evaluation.points(game.position().side_to_move()) }
    }

    /// A line as judged from the position after its first turn.
    fn in_hindsight(game: &Game, turns: Vec<Turn>, after: Evaluation) -> Candidate {
        Candidate::new(game, turns, after.before_turn_of(game.position().side_to_move()))
    }

    fn turn(&self) -> Turn {
        self.turns[0]
    }

    fn is_clearly_above(&self, other: &Candidate) -> bool {
        Mark::for_loss(self.points - other.points).is_some()
    }

    fn or_better(self, other: Candidate) -> Candidate {
        if other.points > self.points { other } else { self }
    }
}

/// Judges games and turns with an engine.
pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    budget: Budget,
    control: &'a Control,
}

impl fmt::Debug for Reviewer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer").field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl<'a> Reviewer<'a> {
    /// Stopping `control`, from any thread, ends the work with [`ReviewError::Stopped`].
    pub fn new(engine: &'a mut Engine, budget: Budget, control: &'a Control) -> Reviewer<'a> {
        Reviewer { engine, budget, control }
    }

    /// Judges every turn of a game. After each, `progress` is told how many are done, and of how many.
    /// It empties the engine's table first.
    ///
    /// # Errors
    ///
    /// The control was stopped.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Review, ReviewError> {
        self.engine.clear();
        let total = game.turns().len();
        let mut game = game.clone();
        let mut after = self.evaluate(&game, 1)?;
        let mut review = Review { evaluations: vec![after], judgements: Vec::with_capacity(total) };
        // From the end backwards, so that each turn is judged knowing what the game went on to show.
        while let Some(turn) = game.undo() {
            let (judgement, before) =
                self.weigh(&game, &Candidate::in_hindsight(&game, vec![turn], after))?;
            review.judgements.push(judgement);
            review.evaluations.push(before);
            after = before;
            progress(review.judgements.len(), total);
        }
        review.evaluations.reverse();
        review.judgements.reverse();
        Ok(review)
    }

    /// Judges one turn in the last position of a game, as when a player retries a mistake.
    ///
    /// # Errors
    ///
    /// The control was stopped, the game is over, or the turn is not legal.
    pub fn judge(&mut self, game: &Game, turn: Turn) -> Result<Judgement, ReviewError> {
        let after = self.evaluate_after(game, turn, 1)?;
        Ok(self.weigh(game, &Candidate::in_hindsight(game, vec![turn], after))?.0)
    }

    /// Takes one of `parts` shares of the budget.
    fn evaluate(&mut self, game: &Game, parts: u32) -> Result<Evaluation, ReviewError> {
        Ok(match game.outcome() {
            Some(outcome) => Evaluation::of_outcome(outcome),
            None => self.search(game, self.budget.share(parts))?.evaluation,
        })
    }

    fn evaluate_after(&mut self, game: &Game, turn: Turn, parts: u32) -> Result<Evaluation, ReviewError> {
        let mut game = game.clone();
        game.play(turn)?;
        self.evaluate(&game, parts)
    }

    /// The best line in an unfinished game.
    fn search(&mut self, game: &Game, limits: Limits) -> Result<Candidate, ReviewError> {
        let report = self.engine.search(game, &limits, self.control, |_| {});
        let line = report
            .lines
            .into_iter()
            .next()
            .filter(|_| !self.control.is_stopped())
            .ok_or(ReviewError::Stopped)?;
        Ok(Candidate::new(game, line.turns, Evaluation::of_score(line.score, game.position().side_to_move())))
    }

    /// The played turn was judged from the position after it. A rival must stand the same test, or it could
    /// win only because its refutation lies one turn further off.
    fn test(&mut self, game: &Game, rival: &Candidate) -> Result<Candidate, ReviewError> {
        let after = self.evaluate_after(game, rival.turn(), 2)?;
        let tested = Candidate::in_hindsight(game, rival.turns.clone(), after);
        Ok(if tested.points < rival.points { tested } else { rival.clone() })
    }

    /// The best of the played turn and those that `keep` allows.
    fn best_among(
        &mut self,
        game: &Game,
        played: &Candidate,
        keep: impl Fn(Turn) -> bool,
    ) -> Result<Candidate, ReviewError> {
        let mut limits = self.budget.share(3);
        limits.turns = game.position().legal_turns();
        limits.turns.retain(|&turn| turn != played.turn() && keep(turn));
        if limits.turns.is_empty() {
            return Ok(played.clone());
        }
        let mut rival = self.search(game, limits)?;
        if rival.points > played.points {
            rival = self.test(game, &rival)?;
        }
        Ok(played.clone().or_better(rival))
    }

    /// The best turn, knowing what came of the played one.
    fn best(&mut self, game: &Game, played: &Candidate) -> Result<Candidate, ReviewError> {
        let found = self.search(game, self.budget.share(1))?;
        if played.is_clearly_above(&found) {
            // The player saw further than the engine, so the error to find is in an earlier turn.
            return Ok(played.clone());
        } else if !found.is_clearly_above(played) {
            return Ok(found);
        }
        let tested = if found.turn() == played.turn() { played.clone() } else { self.test(game, &found)? };
        if !found.is_clearly_above(&tested) {
            return Ok(tested);
        }
        // The engine would have gone wrong too.
        let other = self.best_among(game, played, |turn| turn != found.turn())?;
        Ok(other.or_better(tested))
    }

    /// Judges a turn, and evaluates the position before it.
    fn weigh(&mut self, game: &Game, played: &Candidate) -> Result<(Judgement, Evaluation), ReviewError> {
        let turn = played.turn();
        let best = self.best(game, played)?;
        let loss = if best.turn() == turn { 0.0 } else { (best.points - played.points).max(0.0) };
        let mistake = Mark::for_loss(loss).map(|mark| self.explain(game, played, &best, mark)).transpose()?;
        let side = game.position().side_to_move();
        Ok((Judgement { side, turn, best: best.turn(), loss, mistake }, best.evaluation))
    }

    /// Fixes the played steps one at a time, and blames the one that costs the most.
    fn explain(
        &mut self,
        game: &Game,
        played: &Candidate,
        best: &Candidate,
        mark: Mark,
    ) -> Result<Mistake, ReviewError> {
        let turn = played.turn();
        let mut narrow = |wider: &Candidate, keep: &dyn Fn(Turn) -> bool| {
            if keep(wider.turn()) { Ok(wider.clone()) } else { self.best_among(game, played, keep) }
        };
        let with_choice = narrow(best, &|other| other.choice() == turn.choice())?;
        let with_move =
            narrow(&with_choice, &|other| (other.choice(), other.mv()) == (turn.choice(), turn.mv()))?;
        let steps = [
            (Blame::Push, &with_move, with_move.points - played.points),
            (Blame::Move, &with_choice, with_choice.points - with_move.points),
            (Blame::Choice, best, best.points - with_choice.points),
        ];
        let (blame, better, _) =
            steps.into_iter().max_by(|one, other| one.2.total_cmp(&other.2)).unwrap_or(steps[0]);
        let better_still = best.is_clearly_above(better).then(|| best.turn());
        Ok(Mistake {
            mark,
            blame,
            better: better.turns.iter().copied().take(LINE_TURNS).collect(),
            advice: advice(game.position(), turn, blame, better.turn(), better_still)?,
        })
    }
}
