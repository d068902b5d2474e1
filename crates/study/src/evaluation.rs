use avalanche_engine::Score;
use avalanche_rules::{Color, Outcome};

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
