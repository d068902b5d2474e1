use std::{cmp::Ordering, fmt, ops::Neg};

/// The value of a position for the side to move. A greater score is better for that side.
///
/// A win or loss counts the winner's moves. After the last, the loser is mated or has only turns that
/// lose by self-check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate. See [`expected_points`](Score::expected_points) for what it means.
    Centipawns(i32),
    /// A mate score for a forced win. It takes no move where a choice wins at once.
    WinIn(u32),
    /// A mate score for a forced loss. It takes no move where every turn loses by self-check.
    LossIn(u32),
}

impl Score {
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
