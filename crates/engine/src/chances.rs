//! The WDL model. `avalanche-lab chances` fits the three constants to games.

use avalanche_rules::Position;

use crate::Score;

/// WDL: how often games end each way for the side to move. The three add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The share of wins.
    pub win: f64,
    /// The share of draws.
    pub draw: f64,
    /// The share of losses.
    pub loss: f64,
}

/// What a score of +1.00 multiplies the odds by: it expects three points to the opponent's two.
const ODDS_OF_ONE: f64 = 1.5;

/// Score normalisation: the search's value that is reported as +1.00.
pub const VALUE_OF_ONE: i32 = 75;

/// The score for one of the search's values.
pub fn centipawns_of(value: i32) -> i32 {
    (f64::from(value) * 100.0 / f64::from(VALUE_OF_ONE)).round() as i32
}

/// The search's value for a score. Unlike a score, it keeps its meaning when the scale is fitted again.
pub fn value_of(centipawns: i32) -> i32 {
    (f64::from(centipawns) * f64::from(VALUE_OF_ONE) / 100.0).round() as i32
}

/// How often level games are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawModel {
    /// The share as the board empties. Past 0.84 a win's chance could come out negative.
    pub most: f64,
    /// The pieces on the board at which it is half that.
    pub halved_at: f64,
}

impl DrawModel {
    const FITTED: DrawModel = DrawModel { most: 0.8, halved_at: 20.0 };

    /// The chances of a side that expects `points`, with so many pieces on the board.
    pub fn chances(self, points: f64, pieces: usize) -> Chances {
        let closeness = 4.0 * points * (1.0 - points);
        let draw = self.most * closeness * closeness / (1.0 + (pieces as f64 / self.halved_at).powi(2));
        Chances { win: points - draw / 2.0, draw, loss: 1.0 - points - draw / 2.0 }
    }
}

impl Score {
    /// The mean result, from 0 for a sure loss to 1 for a sure win. +1.00 expects 0.6, with any material
    /// and in every version of the engine.
    pub fn expected_points(self) -> f64 {
        match self {
            Score::Centipawns(score) => 1.0 / (1.0 + ODDS_OF_ONE.powf(f64::from(score) / -100.0)),
            Score::WinIn(_) => 1.0,
            Score::LossIn(_) => 0.0,
        }
    }

    /// The chances that this score stands for in a position. Draws grow likelier as the board empties, and a
    /// side that has too little to mate has no chance to win.
    pub fn chances(self, position: &Position) -> Chances {
        let (board, us, points) = (position.board(), position.side_to_move(), self.expected_points());
        let [we_can_win, they_can_win] = [us, !us].map(|side| !board.has_insufficient_material(side));
        if we_can_win && they_can_win {
            return DrawModel::FITTED.chances(points, board.occupied().len());
        }
        let win = if we_can_win { (2.0 * points - 1.0).max(0.0) } else { 0.0 };
        let loss = if they_can_win { (1.0 - 2.0 * points).max(0.0) } else { 0.0 };
        Chances { win, draw: 1.0 - win - loss, loss }
    }
}

#[test]
fn chances_are_shares_that_agree_with_the_expected_points() {
    assert!((Score::Centipawns(100).expected_points() - 0.6).abs() < 1e-9);
    let estimates = (-40..=40).map(|index| 50 * index).chain([i32::MIN, i32::MAX]).map(Score::Centipawns);
    for score in estimates.chain([Score::WinIn(1), Score::LossIn(0)]) {
        for pieces in 2..=32 {
            let Chances { win, draw, loss } = DrawModel::FITTED.chances(score.expected_points(), pieces);
            assert!(win >= 0.0 && draw >= 0.0 && loss >= -1e-12, "{score} {pieces}");
            assert!((win + draw + loss - 1.0).abs() < 1e-9);
            assert!((win + draw / 2.0 - score.expected_points()).abs() < 1e-9);
        }
    }
}

#[test]
fn a_bare_king_has_no_chance_to_win() {
    let position = Position::from_fen("8/8/8/3k4/8/8/8/KNN5 w", Default::default()).unwrap();
    let chances = |score| Score::Centipawns(score).chances(&position);
    assert_eq!([chances(0), chances(-300)], [Chances { win: 0.0, draw: 1.0, loss: 0.0 }; 2]);
    assert!((chances(100).win - 0.2).abs() < 1e-9 && chances(100).loss == 0.0);
}
