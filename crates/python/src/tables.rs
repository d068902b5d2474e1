//! The endgame tables.

use std::{
    fmt::Display,
    io,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Mutex, PoisonError},
    thread,
};

use avalanche_endings::{self as endings, Material, Prober, USUAL_MEN, Unknown, build::Plan};
use pyo3::{
    create_exception,
    exceptions::{PyLookupError, PyOSError},
    prelude::*,
};

use crate::{
    board::Board,
    convert::{self, parse},
    interrupt::interruptible,
    report::report,
    turn::{Turn, turns},
};

create_exception!(avalanche_chess, MissingTableError, PyLookupError, "The tables do not hold a position.");

report! {
    /// A position's exact value, without castling or the fifty-move rule.
    struct Probe {
        /// `win`, `loss` or `draw`, for the side to move.
        result: String,
        /// The winner's moves, or None in a draw.
        moves: Option<u16>,
        /// Every turn that keeps both.
        best: Vec<Turn>,
    }
}

/// The endgame tables in a folder.
#[pyclass(module = "avalanche_chess", frozen)]
pub struct Tables {
    tables: endings::Tables,
    prober: Mutex<Prober>,
}

fn os_error(cause: impl Display) -> PyErr {
    PyOSError::new_err(cause.to_string())
}

impl Tables {
    /// An engine would do without a damaged table in silence, so all are read through first.
    pub fn verified(&self, py: Python) -> PyResult<endings::Tables> {
        let refusal = interruptible(py, |control| {
            let materials = self.tables.materials().take_while(|_| !control.is_stopped());
            materials.filter_map(|material| self.tables.refusal(material)).next()
        })?;
        refusal.map_or_else(|| Ok(self.tables.clone()), |refusal| Err(os_error(refusal)))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: PathBuf) -> PyResult<Tables> {
        let tables = endings::Tables::open(&folder).map_err(|cause| {
            io::Error::new(
                cause.kind(),
                format!("cannot read the endgame tables in {}: {cause}", folder.display()),
            )
        })?;
        Ok(Tables { prober: Mutex::new(Prober::new(tables.clone())), tables })
    }

    /// Makes tables such as `KRPvKR`, and those that they need, unless the folder has them. With none it makes
    /// all of up to four men. It takes a thread for each core unless told otherwise.
    #[staticmethod]
    #[pyo3(signature = (folder, *materials, threads=None))]
    fn build(py: Python, folder: PathBuf, materials: Vec<String>, threads: Option<i64>) -> PyResult<Tables> {
        let mut wanted = materials.iter().map(|name| parse(name)).collect::<PyResult<Vec<Material>>>()?;
        if wanted.is_empty() {
            wanted = Material::up_to(USUAL_MEN);
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(Ok(cores), convert::threads)?;
        interruptible(py, |control| {
            Plan::new(&folder, &wanted, threads)?.run_until(|| control.is_stopped(), drop)
        })?
        .map_err(os_error)?;
        Tables::new(folder)
    }

    /// The names of the tables, such as `KPvK`.
    fn materials(&self) -> Vec<String> {
        self.tables.materials().map(|material| material.to_string()).collect()
    }

    /// Raises `MissingTableError` where no table holds the position, and `OSError` where one is damaged.
    fn probe(&self, board: &Bound<Board>) -> PyResult<Probe> {
        let position = *board.try_borrow()?.0.position();
        match board
            .py()
            .detach(|| self.prober.lock().unwrap_or_else(PoisonError::into_inner).probe(&position))
        {
            Ok(probe) => Ok(Probe {
                result: probe.value.result().into(),
                moves: probe.value.distance(),
                best: turns(probe.best()),
            }),
            Err(Unknown::Refused(refusal)) => Err(os_error(refusal)),
            Err(missing) => Err(MissingTableError::new_err(missing.to_string())),
        }
    }
}
