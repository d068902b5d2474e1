use avalanche_engine::Score;
use avalanche_rules::{Color, Outcome};

use crate::{Judgement, Mark};

/// How a position stands, from White's side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The engine's score for White. There is none where the game is over.
    pub score: Option<Score>,
    /// White's expected points, from 0 to 1.
    pub white_points: f64,
}

impl Evaluation {
    pub(crate) fn of_score(score: Score, side_to_move: Color) -> Evaluation {
        let score = side_to_move.pick(score, -score);
        Evaluation { score: Some(score), white_points: score.expected_points() }
    }

    pub(crate) fn of_outcome(outcome: Outcome) -> Evaluation {
        Evaluation {
            score: None,
            white_points: outcome.result().winner().map_or(0.5, |winner| winner.pick(1.0, 0.0)),
        }
    }

    /// The same opinion, of the position in which `side` played the turn that led here.
    pub(crate) fn before_turn_of(self, side: Color) -> Evaluation {
        let after = self.score.unwrap_or(match self.white_points {
            1.0 => Score::WinIn(0),
            0.0 => Score::LossIn(0),
            _ => Score::Centipawns(0),
        });
        let score = match (after, side) {
            (Score::WinIn(moves), Color::White) => Score::WinIn(moves + 1),
            (Score::LossIn(moves), Color::Black) => Score::LossIn(moves + 1),
            _ => after,
        };
        Evaluation { score: Some(score), ..self }
    }

    /// One side's expected points, from 0 to 1.
    pub fn points(self, side: Color) -> f64 {
        side.pick(self.white_points, 1.0 - self.white_points)
    }
}

/// The engine's opinion of a whole game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for the start, and then one for the position after each turn.
    pub evaluations: Vec<Evaluation>,
    /// One for each turn.
    pub judgements: Vec<Judgement>,
}

impl Review {
    fn turns_of(&self, side: Color) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(move |judgement| judgement.side == side)
    }

    /// How well a side played, from 1 to 100. There is none for a side that played no turn.
    ///
    /// It lies halfway between the arithmetic and the harmonic mean of the turns' accuracies, so that one
    /// ruinous turn is not hidden by many easy ones.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let accuracies = || self.turns_of(side).map(Judgement::accuracy);
        let count = accuracies().count() as f64;
        let arithmetic = accuracies().sum::<f64>() / count;
        let harmonic = count / accuracies().map(f64::recip).sum::<f64>();
        (count > 0.0).then_some(f64::midpoint(arithmetic, harmonic))
    }

    /// How many of a side's turns earned a mark.
    pub fn count(&self, side: Color, mark: Mark) -> usize {
        self.turns_of(side)
            .filter(|judgement| judgement.mistake.as_ref().is_some_and(|own| own.mark == mark))
            .count()
    }
}
