//! Forced wins, and composed problems.

use std::time::Instant;

use avalanche_engine::solve::{self as wins, MAX_MOVES, Solver};
use avalanche_problems::{self as problems, Defaults, Options};
use pyo3::prelude::*;

use crate::{
    board::Board,
    convert::{parse, seconds, value_error, within},
    interrupt::interruptible,
    report::report,
    turn::{Turn, turns},
};

report! {
    /// The turns that force a win.
    struct Proof {
        keys: Vec<Turn>,
        /// For each key, the moves that its win takes.
        moves: Vec<u32>,
        /// False where the time ran out, so that keys may be missing.
        complete: bool,
    }

    /// Whether a win was found.
    fn __bool__(&self) -> bool {
        !self.keys.is_empty()
    }
}

/// Proves every turn that forces a win within so many of the winner's moves. It gives up after `time` seconds.
#[pyfunction]
#[pyo3(signature = (board, moves, *, time=None))]
pub fn prove(board: &Bound<Board>, moves: i64, time: Option<f64>) -> PyResult<Proof> {
    let mut problem =
        wins::Problem::new(within("moves", moves, 1..=MAX_MOVES.into())?).map_err(value_error)?;
    problem.time = time.map(|time| seconds("time", time)).transpose()?;
    let game = board.try_borrow()?.0.clone();
    let solution =
        interruptible(board.py(), |control| Solver::new().solve(&game, &problem, control, |_| {}))?;
    let (keys, moves) = solution.keys.iter().map(|key| (Turn(key.turn), key.moves)).unzip();
    Ok(Proof { keys, moves, complete: solution.complete })
}

report! {
    /// What a problem's test found. Its `str()` is `text`.
    struct Solution {
        /// Each key alone, or in help play each whole line.
        solutions: Vec<Vec<Turn>>,
        /// False where a limit ended the search.
        complete: bool,
        /// `sound`, `cooked`, `short`, `too-few`, `no-solution` or `unknown`.
        verdict: String,
        /// The places where the play has a dual, or None where it was not followed.
        duals: Option<usize>,
        /// The solution as a composer writes it.
        text: String,
    }

    fn __str__(&self) -> &str {
        &self.text
    }
}

/// A composed problem: a position, and a stipulation such as `#2`, `s#3` or `h#2.5`.
///
/// The board's side to move begins, also in help play. `solutions` is how many are intended.
#[pyclass(module = "avalanche_chess", frozen)]
pub struct Problem(problems::Problem);

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (board, stipulation, solutions=1, heading=Vec::new(), twin=None))]
    fn new(
        board: &Board,
        stipulation: &str,
        solutions: i64,
        heading: Vec<String>,
        twin: Option<String>,
    ) -> PyResult<Problem> {
        let mut problem =
            problems::Problem::new(*board.0.position(), parse(stipulation)?).map_err(value_error)?;
        (problem.intended, problem.heading, problem.twin) =
            (within("solutions", solutions, 1..=i64::MAX)?, heading, twin);
        Ok(Problem(problem))
    }

    fn __getnewargs__(&self) -> (Board, String, usize, Vec<String>, Option<&str>) {
        (self.board(), self.stipulation(), self.0.intended, self.heading(), self.twin())
    }

    /// The lines above it in its file, such as its composer.
    #[getter]
    fn heading(&self) -> Vec<String> {
        self.0.heading.clone()
    }

    /// How it differs from the diagram, if it is a twin.
    #[getter]
    fn twin(&self) -> Option<&str> {
        self.0.twin.as_deref()
    }

    #[getter]
    fn stipulation(&self) -> String {
        self.0.stipulation.to_string()
    }

    fn board(&self) -> Board {
        Board::at(*self.0.position())
    }

    /// Finds every solution, or gives up after `time` seconds. `brief` leaves out variations, tries and set play.
    #[pyo3(signature = (*, time=None, brief=false))]
    fn solve(&self, py: Python, time: Option<f64>, brief: bool) -> PyResult<Solution> {
        let (time, start) = (time.map(|time| seconds("time", time)).transpose()?, Instant::now());
        let solution = interruptible(py, |control| {
            let should_stop = &|| control.is_stopped() || time.is_some_and(|time| start.elapsed() >= time);
            problems::solve(
                &self.0,
                Options { is_brief: brief, should_stop, ..Options::default() },
                &mut drop,
            )
        })?;
        Ok(Solution {
            text: solution.to_string(),
            complete: solution.complete,
            duals: solution.duals,
            verdict: solution.verdict.as_str().into(),
            solutions: solution.solutions.into_iter().map(turns).collect(),
        })
    }

    fn __repr__(&self) -> String {
        format!("<Problem {} {}>", self.0.stipulation, self.0.position())
    }
}

/// The problems in the text of a problem file, with each twin as one. The first fault raises `ValueError`.
#[pyfunction]
#[pyo3(signature = (text, variant="standard"))]
pub fn read_problems(text: &str, variant: &str) -> PyResult<Vec<Problem>> {
    if text.len() > problems::MAX_FILE_BYTES {
        return Err(value_error(problems::TooLarge));
    }
    let read = problems::read(text, Defaults { variant: parse(variant)?, stipulation: None });
    read.into_iter().map(|problem| problem.map(Problem).map_err(value_error)).collect()
}
