//! What a search found.

use std::cmp::Ordering;

use avalanche_engine::{self as engine, Report};
use avalanche_rules::Color;
use pyo3::{basic::CompareOp, prelude::*, types::PyType};

use crate::{
    convert::{self, is_white},
    report::report,
    turn::{Turn, turns},
};

/// A position's value for one side. +1.00 expects 60% of the points, and #3 wins in three moves.
#[pyclass(module = "avalanche_chess", frozen, from_py_object, str = "{score}")]
#[derive(Clone, Copy, PartialEq)]
pub struct Score {
    pub score: engine::Score,
    /// Whom it is for.
    pub side: Color,
    pub to_move: Color,
}

#[pymethods]
impl Score {
    /// The side to move in its position.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.to_move)
    }

    /// The same value, for the side to move.
    #[getter]
    fn relative(&self) -> Score {
        self.pov(self.turn())
    }

    /// The same value, for this side.
    fn pov(&self, color: bool) -> Score {
        let side = convert::color(color);
        Score { score: if side == self.side { self.score } else { -self.score }, side, ..*self }
    }

    fn white(&self) -> Score {
        self.pov(true)
    }

    fn black(&self) -> Score {
        self.pov(false)
    }

    /// Centipawns. A forced win is None, or `mate_score` less its moves.
    #[pyo3(signature = (*, mate_score=None))]
    fn score(&self, mate_score: Option<i32>) -> Option<i64> {
        match self.score {
            engine::Score::Centipawns(score) => Some(score.into()),
            engine::Score::WinIn(moves) => Some(i64::from(mate_score?) - i64::from(moves)),
            engine::Score::LossIn(moves) => Some(i64::from(moves) - i64::from(mate_score?)),
        }
    }

    /// The winner's moves in a forced win, negative for the loser. 0 is for either: see `expectation()`.
    fn mate(&self) -> Option<i64> {
        self.score(Some(0)).filter(|_| self.is_mate()).map(|moves| -moves)
    }

    fn is_mate(&self) -> bool {
        self.score(None).is_none()
    }

    /// The points that it expects, from 0 to 1.
    fn expectation(&self) -> f64 {
        self.score.expected_points()
    }

    /// The better for its own side is the greater.
    fn __richcmp__(&self, other: &Score, operation: CompareOp) -> bool {
        operation.matches(self.score.cmp(&other.score))
    }

    fn __repr__(&self) -> String {
        format!("<Score {} for {}>", self.score, self.side)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let (kind, number) = match this.get().score {
            engine::Score::Centipawns(score) => (0, score),
            engine::Score::WinIn(moves) => (1, moves.cast_signed()),
            engine::Score::LossIn(moves) => (-1, moves.cast_signed()),
        };
        Ok((this.getattr("_restore")?, (kind, number, is_white(this.get().side), this.get().turn())))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, kind: i8, number: i32, side: bool, turn: bool) -> Score {
        let score = match kind.cmp(&0) {
            Ordering::Equal => engine::Score::Centipawns(number),
            Ordering::Greater => engine::Score::WinIn(number.cast_unsigned()),
            Ordering::Less => engine::Score::LossIn(number.cast_unsigned()),
        };
        Score { score, side: convert::color(side), to_move: convert::color(turn) }
    }
}

report! {
    /// A turn and the play that the engine expects after it.
    struct Line {
        /// For the side to move.
        score: Score,
        pv: Vec<Turn>,
    }
}

report! {
    /// What a search found. In a finished game it has no lines.
    struct Analysis {
        /// The best first.
        lines: Vec<Line>,
        /// In turns.
        depth: u32,
        nodes: u64,
        /// In seconds.
        time: f64,
    }

    /// The best turn, or None in a finished game.
    #[getter]
    fn best(&self) -> Option<Turn> {
        self.lines.first()?.pv.first().copied()
    }

    /// That of the best line.
    #[getter]
    fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }

    /// That of the best line.
    #[getter]
    fn pv(&self) -> Vec<Turn> {
        self.lines.first().map(|line| line.pv.clone()).unwrap_or_default()
    }
}

impl Analysis {
    pub fn new(report: Report, side: Color) -> Analysis {
        let line = |line: engine::Line| Line {
            score: Score { score: line.score, side, to_move: side },
            pv: turns(line.turns),
        };
        let Report { depth, nodes, elapsed, lines, .. } = report;
        Analysis { lines: lines.into_iter().map(line).collect(), depth, nodes, time: elapsed.as_secs_f64() }
    }
}
