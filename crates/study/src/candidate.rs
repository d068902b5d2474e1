//! A turn that is weighed against others in its position.

use avalanche_engine::Score;
use avalanche_rules::{Color, Game, Position, Turn};

use crate::{Evaluation, Judgement, Mark};

/// A first turn with the play that follows, and how the game stands for it.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub side: Color,
    pub turns: Vec<Turn>,
    pub evaluation: Evaluation,
}

impl Candidate {
    /// A turn as judged from the position after it, where the best play is `onward`.
    pub fn backed_up(side: Color, turn: Turn, after: Evaluation, onward: &[Turn]) -> Candidate {
        Candidate { side, turns: [&[turn], onward].concat(), evaluation: after.before_turn_of(side) }
    }

    /// Its line as a game of its own, from the position in which it is played.
    pub fn line(&self, position: &Position) -> Game {
        let mut line = Game::new(*position);
        // A line may run on past a draw by rule, and ends there.
        let _ = self.turns.iter().try_for_each(|&turn| line.play(turn));
        line
    }

    pub fn turn(&self) -> Turn {
        self.turns[0]
    }

    /// The expected points of the side that plays it.
    pub fn points(&self) -> f64 {
        self.evaluation.points(self.side)
    }

    fn score(&self) -> Option<Score> {
        self.evaluation.score.map(|score| self.side.pick(score, -score))
    }

    pub fn is_clearly_above(&self, other: &Candidate) -> bool {
        Mark::for_loss(self.points() - other.points()).is_some()
    }

    pub fn or_better<'a>(&'a self, other: Option<&'a Candidate>) -> &'a Candidate {
        other.filter(|other| other.score() > self.score()).unwrap_or(self)
    }

    /// What it lost beside the best turn, as yet with no word on why.
    pub fn judged_against(&self, best: &Candidate) -> Judgement {
        let loss = best.points() - self.points();
        Judgement { side: self.side, turn: self.turn(), best: best.turn(), loss, mistake: None }
    }
}
