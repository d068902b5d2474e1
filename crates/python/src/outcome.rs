//! The end of a game.

use avalanche_rules as rules;
use pyo3::prelude::*;

use crate::{
    convert::{self, is_white},
    report::report,
};

report! {
    /// How a game ended on the board.
    struct Outcome {
        /// None in a draw.
        winner: Option<bool>,
        /// `checkmate`, `self-check`, `stalemate`, `insufficient-material`, `repetition` or `fifty-moves`.
        reason: String,
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        (self.winner, &self.reason).into_pyobject(py)?.hash()
    }

    /// python-chess's name for `reason`.
    #[getter]
    fn termination(&self) -> &str {
        &self.reason
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    fn result(&self) -> &'static str {
        let winner = self.winner.map(convert::color);
        winner.map_or(rules::GameResult::Draw, rules::GameResult::win_for).as_str()
    }
}

impl From<rules::Outcome> for Outcome {
    fn from(outcome: rules::Outcome) -> Outcome {
        Outcome { winner: outcome.result().winner().map(is_white), reason: outcome.reason().as_str().into() }
    }
}
