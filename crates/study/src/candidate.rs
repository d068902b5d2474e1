//! A turn that is weighed against others in its position.

use avalanche_engine::Score;
use avalanche_rules::{Color, Turn};

use crate::{Evaluation, Judgement, Mark};

/// A first turn with the play that follows, and how the game stands for it.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub side: Color,
    pub turns: Vec<Turn>,
    pub evaluation: Evaluation,
}

impl Candidate {
    /// A turn as judged from the position after it.
    pub fn backed_up(side: Color, turn: Turn, after: Evaluation) -> Candidate {
        Candidate { side, turns: vec![turn], evaluation: after.before_turn_of(side) }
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
