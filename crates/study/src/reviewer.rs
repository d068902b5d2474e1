use std::time::Duration;

use avalanche_engine::{Control, Engine, Limits, Line};
use avalanche_rules::{Game, Turn, TurnError};

use crate::{Blame, Evaluation, Judgement, Mark, Mistake, Review, advice::advice};

/// The longest line that is shown for a better turn.
const LINE_TURNS: usize = 6;

/// How long to search each position. A doubtful turn takes up to as long again.
///
/// The default reviews a game of 60 turns in 15 seconds at most, however slow the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
}

impl Budget {
    /// A number of nodes. With one thread, the same game then always gets the same review.
    pub const fn nodes(nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), time: None }
    }

    /// A time.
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
        Budget::time(Duration::from_millis(120))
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

/// Judges games and turns with an engine.
pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    budget: Budget,
    control: &'a Control,
}

impl<'a> Reviewer<'a> {
    /// Stopping `control`, from any thread, ends the work with [`ReviewError::Stopped`].
    pub fn new(engine: &'a mut Engine, budget: Budget, control: &'a Control) -> Reviewer<'a> {
        Reviewer { engine, budget, control }
    }

    /// Judges every turn of a game. After each, `progress` is told how many are done, and of how many.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Review, ReviewError> {
        self.engine.clear();
        let total = game.turns().len();
        let mut game = game.clone();
        let mut after = self.evaluate(&game)?;
        let mut review = Review { evaluations: vec![after], judgements: Vec::with_capacity(total) };
        // From the end backwards, so that each search knows what the game went on to show.
        while let Some(turn) = game.undo() {
            let best = self.search(&game, self.budget.share(1))?;
            review.judgements.push(self.weigh(&game, turn, &best, after)?);
            after = Evaluation::of_score(best.score, game.position().side_to_move());
            review.evaluations.push(after);
            progress(review.judgements.len(), total);
        }
        review.evaluations.reverse();
        review.judgements.reverse();
        Ok(review)
    }

    /// Judges one turn in the last position of a game, as when a player retries a mistake.
    pub fn judge(&mut self, game: &Game, turn: Turn) -> Result<Judgement, ReviewError> {
        let mut played = game.clone();
        played.play(turn)?;
        let after = self.evaluate(&played)?;
        let best = self.search(game, self.budget.share(1))?;
        self.weigh(game, turn, &best, after)
    }

    fn evaluate(&mut self, game: &Game) -> Result<Evaluation, ReviewError> {
        Ok(match game.outcome() {
            Some(outcome) => Evaluation::of_outcome(outcome),
            None => Evaluation::of_score(
                self.search(game, self.budget.share(1))?.score,
                game.position().side_to_move(),
            ),
        })
    }

    /// The best line in an unfinished game.
    fn search(&mut self, game: &Game, limits: Limits) -> Result<Line, ReviewError> {
        let report = self.engine.search(game, &limits, self.control, |_| {});
        report.lines.into_iter().next().filter(|_| !self.control.is_stopped()).ok_or(ReviewError::Stopped)
    }

    /// The best line among some of the turns. `wider` is the best among more of them, and may be it.
    fn best_among(
        &mut self,
        game: &Game,
        wider: &Line,
        keep: impl Fn(Turn) -> bool,
    ) -> Result<Line, ReviewError> {
        if keep(wider.turns[0]) {
            return Ok(wider.clone());
        }
        let mut limits = self.budget.share(3);
        limits.turns = game.position().legal_turns();
        limits.turns.retain(|&turn| keep(turn));
        self.search(game, limits)
    }

    fn weigh(
        &mut self,
        game: &Game,
        turn: Turn,
        best: &Line,
        after: Evaluation,
    ) -> Result<Judgement, ReviewError> {
        let side = game.position().side_to_move();
        let loss = if turn == best.turns[0] { 0.0 } else { (points(best) - after.points(side)).max(0.0) };
        let first_sight = Judgement { side, turn, best: best.turns[0], loss, mistake: None };
        if Mark::for_loss(loss).is_none() {
            return Ok(first_sight);
        }

        // Fix the played steps one at a time, and see which of them costs the most.
        let with_choice = self.best_among(game, best, |other| other.choice() == turn.choice())?;
        let with_move = self.best_among(game, &with_choice, |other| {
            (other.choice(), other.mv()) == (turn.choice(), turn.mv())
        })?;
        let played = self.best_among(game, &with_move, |other| other == turn)?;
        let steps = [
            (Blame::Push, &with_move, &played),
            (Blame::Move, &with_choice, &with_move),
            (Blame::Choice, best, &with_choice),
        ];
        let cost = |&(_, before, after): &(Blame, &Line, &Line)| points(before) - points(after);
        let (blame, better, _) =
            steps.into_iter().max_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(steps[0]);

        let loss = (points(best) - points(&played)).max(0.0);
        let better_still = Mark::for_loss(points(best) - points(better)).map(|_| best.turns[0]);
        let mistake = match Mark::for_loss(loss) {
            Some(mark) => Some(Mistake {
                mark,
                blame,
                better: better.turns.iter().copied().take(LINE_TURNS).collect(),
                advice: advice(game.position(), turn, blame, better.turns[0], better_still)?,
            }),
            None => None,
        };
        Ok(Judgement { loss, mistake, ..first_sight })
    }
}

fn points(line: &Line) -> f64 {
    line.score.chances().expected_points()
}
