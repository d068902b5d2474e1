//! A game's tags, which `_headers.py` makes a mapping of.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use avalanche_records::Record;
use pyo3::prelude::*;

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

#[pyclass(frozen)]
pub struct Tags(pub SharedRecord);

#[pymethods]
impl Tags {
    fn items(&self) -> Vec<(String, String)> {
        self.0.lock().written_tags().map(|(name, value)| (name.into(), value.into())).collect()
    }

    fn set(&self, name: &str, value: &str) -> PyResult<()> {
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

    fn remove(&self, name: &str) {
        self.0.lock().tags_mut().remove(name);
    }
}
