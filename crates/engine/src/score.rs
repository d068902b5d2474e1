use std::{cmp::Ordering, fmt, ops::Neg};

/// The value of a position for the side to move. A greater score is better for that side.
///
/// A win or loss counts the winner's moves. After the last, the loser is mated or has only turns that
/// lose by self-check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate. See [`chances`](Score::chances) for what it means.
    Centipawns(i32),
    /// A forced win. It takes no move where a choice wins at once.
    WinIn(u32),
    /// A forced loss. It takes no move where every turn loses by self-check.
    LossIn(u32),
}

/// How often games end each way for the side to move. The three add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The share of wins.
    pub win: f64,
    /// The share of draws.
    pub draw: f64,
    /// The share of losses.
    pub loss: f64,
}

impl Chances {
    /// The mean result, from 0 for a sure loss to 1 for a sure win.
    pub fn expected_points(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

/// The score at which half of all games are won.
const EVEN_ODDS_OF_WINNING: f64 = 87.0;
/// The further score that multiplies the odds of winning by e.
const SPREAD: f64 = 265.0;

impl Score {
    /// The chances that this score stands for.
    pub fn chances(self) -> Chances {
        let winning = |score: Score| match score {
            Score::Centipawns(score) => {
                1.0 / (1.0 + ((EVEN_ODDS_OF_WINNING - f64::from(score)) / SPREAD).exp())
            }
            Score::WinIn(_) => 1.0,
            Score::LossIn(_) => 0.0,
        };
        let (win, loss) = (winning(self), winning(-self));
        Chances { win, draw: (1.0 - win - loss).max(0.0), loss }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Score::LossIn(moves) => (-1, moves.into()),
            Score::Centipawns(score) => (0, score.into()),
            Score::WinIn(moves) => (1, -i64::from(moves)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(score) => Score::Centipawns(score.saturating_neg()),
            Score::WinIn(moves) => Score::LossIn(moves),
            Score::LossIn(moves) => Score::WinIn(moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Score::WinIn(moves) => format!("#{moves}"),
            Score::LossIn(moves) => format!("#-{moves}"),
        })
    }
}
