//! The engine.

use std::{
    sync::{Mutex, TryLockError},
    time::Duration,
};

use avalanche_engine::{
    self as engine, Clock, Control, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_LINES, Report, raw,
};
use avalanche_records::Record;
use avalanche_rules::{self as rules, TurnError};
use avalanche_study::{Budget, Reviewer};
use pyo3::{
    exceptions::{PyMemoryError, PyRuntimeError, PyTypeError},
    prelude::*,
};

use crate::{
    analysis::Analysis,
    board::Board,
    convert::{self, parse, seconds, value_error, within},
    game::Game,
    interrupt::interruptible,
    review::Review,
    tables::Tables,
    turn::{Turn, each_of, turn_in},
};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Our engine, in this process. `hash` is in MB. It needs no closing, and does one search at a time.
#[pyclass(module = "avalanche_chess", frozen)]
pub struct Engine(Mutex<engine::Engine>);

impl Engine {
    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut engine::Engine, &Control) -> T + Send,
    ) -> PyResult<T> {
        let engine = &mut *match self.0.try_lock() {
            Ok(engine) => engine,
            Err(TryLockError::Poisoned(engine)) => engine.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(PyRuntimeError::new_err("this engine is searching: give each thread its own"));
            }
        };
        interruptible(py, |control| work(engine, control))
    }

    fn search(&self, py: Python, game: &rules::Game, limits: &Limits) -> PyResult<Report> {
        self.run(py, |engine, control| engine.search(game, limits, control, |_| {}))
    }
}

fn limits(
    time: Option<f64>,
    depth: Option<i64>,
    nodes: Option<i64>,
    clock: Option<Clock>,
) -> PyResult<Limits> {
    let mut limits = Limits::default();
    let is_unlimited = depth.is_none() && nodes.is_none() && clock.is_none();
    limits.time =
        time.map(|time| seconds("time", time)).transpose()?.or(is_unlimited.then_some(DEFAULT_TIME));
    limits.depth = depth.map(|depth| within("depth", depth, 1..=MAX_DEPTH.into())).transpose()?;
    limits.nodes = nodes.map(node_count).transpose()?;
    limits.clock = clock;
    Ok(limits)
}

fn node_count(nodes: i64) -> PyResult<u64> {
    within("nodes", nodes, 1..=i64::MAX)
}

#[pymethods]
#[expect(clippy::too_many_arguments, reason = "Python passes them by keyword")]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads=1, hash=16, tables=None))]
    fn new(py: Python, threads: i64, hash: i64, tables: Option<&Tables>) -> PyResult<Engine> {
        let mut engine = engine::Engine::new();
        engine.set_threads(convert::threads(threads)?);
        let megabytes = within("hash", hash, 1..=MAX_HASH_MB as i64)?;
        engine.set_hash_mb(megabytes).map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
        if let Some(tables) = tables {
            raw::set_endings(&mut engine, tables.verified(py)?);
        }
        Ok(Engine(Mutex::new(engine)))
    }

    /// Searches until the first limit is reached, or for two seconds with none. `turns` are the only ones tried.
    #[pyo3(signature = (board, *, time=None, depth=None, nodes=None, lines=1, turns=None))]
    fn analyse(
        &self,
        board: &Bound<Board>,
        time: Option<f64>,
        depth: Option<i64>,
        nodes: Option<i64>,
        lines: i64,
        turns: Option<&Bound<PyAny>>,
    ) -> PyResult<Analysis> {
        let (game, mut limits) = (board.try_borrow()?.0.clone(), limits(time, depth, nodes, None)?);
        limits.lines = within("lines", lines, 1..=MAX_LINES as i64)?;
        if let Some(turns) = turns {
            for turn in each_of(turns)? {
                let turn = turn_in(game.position(), &turn?)?;
                game.position().play(turn).map_err(value_error)?;
                limits.turns.push(turn);
            }
            if limits.turns.is_empty() {
                return Err(value_error("turns is empty: give None to try them all"));
            }
        }
        Ok(Analysis::new(self.search(board.py(), &game, &limits)?, game.position().side_to_move()))
    }

    /// Chooses a turn, and leaves the board as it is. `clock` is the seconds that its side has left.
    ///
    /// A `level` from 1 to 8, or an `elo`, weakens it. It then varies its play, unless it has a `seed`.
    #[pyo3(signature = (board, *, time=None, depth=None, nodes=None, clock=None, increment=0.0, level=None, elo=None, seed=None))]
    fn play(
        &self,
        board: &Bound<Board>,
        time: Option<f64>,
        depth: Option<i64>,
        nodes: Option<i64>,
        clock: Option<f64>,
        increment: f64,
        level: Option<i64>,
        elo: Option<i64>,
        seed: Option<i64>,
    ) -> PyResult<Turn> {
        if clock.is_none() && increment != 0.0 {
            return Err(value_error("an increment needs a clock"));
        }
        let increment = seconds("increment", increment)?;
        let clock =
            clock.map(|left| seconds("clock", left)).transpose()?.map(|left| Clock::new(left, increment));
        let (game, mut limits) = (board.try_borrow()?.0.clone(), limits(time, depth, nodes, clock)?);
        match (level, elo) {
            (Some(_), Some(_)) => return Err(value_error("give a level or an elo, and not both")),
            (Some(level), None) => limits.level = parse(&level.to_string())?,
            (None, elo) => limits.elo = elo.map(|elo| parse(&elo.to_string())).transpose()?,
        }
        limits.seed = seed.map_or_else(|| fastrand::u64(..), i64::cast_unsigned);
        self.search(board.py(), &game, &limits)?
            .best()
            .map(Turn)
            .ok_or_else(|| value_error(TurnError::GameOver))
    }

    /// Judges every turn of a board, or of a game's main line. `nodes` is for each position, with more around a fault.
    #[pyo3(signature = (game, *, nodes=None))]
    fn review(&self, game: &Bound<PyAny>, nodes: Option<i64>) -> PyResult<Review> {
        let py = game.py();
        let mut record = match (game.cast::<Board>(), game.cast::<Game>()) {
            (Ok(board), _) => Record::from(&board.try_borrow()?.0),
            (_, Ok(game)) => game.as_super().get().record().clone(),
            _ => return Err(PyTypeError::new_err("give a Board or a Game: a variation's node has board()")),
        };
        let budget = nodes.map(node_count).transpose()?.map(Budget::nodes).unwrap_or_default();
        let review = self.run(py, |engine, control| {
            Reviewer::new(engine, budget, control).review_with_result(
                &record.game(),
                record.result(),
                |_, _| {},
            )
        })?;
        let review = review.map_err(value_error)?;
        review.annotate(&mut record);
        Ok(Review::new(&review, &record))
    }

    /// Forgets what earlier searches found. After it, one thread and a number of nodes always give one result.
    fn clear(&self, py: Python) -> PyResult<()> {
        self.run(py, |engine, _| engine.clear())
    }
}
