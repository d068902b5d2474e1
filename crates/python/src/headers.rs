//! A game's tags, as a mapping.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use avalanche_records::Record;
use pyo3::{
    exceptions::PyKeyError,
    prelude::*,
    types::{IntoPyDict, PyDict, PyIterator, PyString},
};

use crate::convert::{parse, value_error};

/// One record, for its nodes and its headers. No Python code runs while it is locked.
#[derive(Clone)]
pub struct SharedRecord(Arc<Mutex<Record>>);

impl SharedRecord {
    pub fn new(record: Record) -> SharedRecord {
        SharedRecord(Arc::new(Mutex::new(record)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

/// A game's tags. Names match in any case. `Variant`, `SetUp` and `FEN` follow from the game, and cannot be set.
#[pyclass(module = "avalanche_chess.pgn", frozen, mapping)]
pub struct Headers(pub SharedRecord);

impl Headers {
    fn find(&self, name: &str) -> Option<String> {
        let record = self.0.lock();
        record.written_tags().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.into())
    }
}

#[pymethods]
impl Headers {
    fn __getitem__(&self, name: &str) -> PyResult<String> {
        self.find(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __setitem__(&self, name: &str, value: &str) -> PyResult<()> {
        if !name.eq_ignore_ascii_case("Result") {
            return self.0.lock().tags_mut().set(name, value).map_err(value_error);
        }
        let (result, mut record) = ((value != "*").then(|| parse(value)).transpose()?, self.0.lock());
        match record.outcome() {
            Some(outcome) if Some(outcome.result()) != result => {
                Err(value_error(format!("the result cannot be {value}: {outcome}")))
            }
            _ => {
                record.set_result(result);
                Ok(())
            }
        }
    }

    fn __delitem__(&self, name: &str) -> PyResult<()> {
        self.0.lock().tags_mut().remove(name).map(drop).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn __len__(&self) -> usize {
        self.0.lock().written_tags().count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.copy(py)?.try_iter()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Headers({:?})", self.copy(py)?))
    }

    #[pyo3(signature = (name, default=None))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        default: Option<Bound<'py, PyAny>>,
    ) -> Option<Bound<'py, PyAny>> {
        self.find(name).map(|value| PyString::new(py, &value).into_any()).or(default)
    }

    fn keys(&self) -> Vec<String> {
        self.items().into_iter().map(|(name, _)| name).collect()
    }

    fn values(&self) -> Vec<String> {
        self.items().into_iter().map(|(_, value)| value).collect()
    }

    fn items(&self) -> Vec<(String, String)> {
        self.0.lock().written_tags().map(|(name, value)| (name.into(), value.into())).collect()
    }

    fn update(&self, tags: &Bound<PyDict>) -> PyResult<()> {
        tags.iter().try_for_each(|(name, value)| self.__setitem__(name.extract()?, value.extract()?))
    }

    /// As a dict of its own.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.items().into_py_dict(py)
    }
}
