//! The games of a file.

use std::{
    io::{self, Cursor, Read},
    sync::{Arc, OnceLock},
};

use avalanche_records::{Cause, Reader};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::{
    convert::{parse, value_error, warn},
    game::{Game, RecordWarning},
};

/// The bytes of an iterator of chunks.
struct Chunks {
    chunks: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    /// The reader keeps only an error's text, and this may be a `KeyboardInterrupt`.
    raised: Arc<OnceLock<PyErr>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let next = Python::attach(|py| -> PyResult<_> {
                py.check_signals()?;
                let chunk = self.chunks.bind(py).try_iter()?.next().transpose()?;
                Ok(chunk
                    .map(|chunk| chunk.extract::<PyBackedBytes>().map_err(PyErr::from))
                    .transpose()?
                    .map(|bytes| bytes.to_vec()))
            });
            let next =
                next.map_err(|error| io::Error::other(self.raised.get_or_init(|| error).to_string()))?;
            self.chunk = Cursor::new(next.unwrap_or_default());
        }
        self.chunk.read(buffer)
    }
}

/// An iterator of games, which `read_games()` makes. After a bad game's `ValueError` it goes on with the next.
#[pyclass(module = "avalanche_chess.pgn")]
pub struct GameReader {
    reader: Reader<Chunks>,
    raised: Arc<OnceLock<PyErr>>,
    name: String,
    skip_bad: bool,
    lines_before: u64,
}

#[pymethods]
impl GameReader {
    #[new]
    fn new(
        chunks: Py<PyAny>,
        name: String,
        variant: Option<&str>,
        encoding: Option<&str>,
        skip_bad: bool,
        lines_before: u64,
    ) -> PyResult<GameReader> {
        let raised = Arc::default();
        let mut reader =
            Reader::new(Chunks { chunks, chunk: Cursor::default(), raised: Arc::clone(&raised) });
        if let Some(variant) = variant {
            reader = reader.with_variant(parse(variant)?);
        }
        if let Some(encoding) = encoding {
            reader = reader.with_encoding(parse(encoding)?);
        }
        Ok(GameReader { reader, raised, name, skip_bad, lines_before })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<Game>>> {
        for read in &mut self.reader {
            if let Some(error) = self.raised.get() {
                return Err(error.clone_ref(py));
            }
            let placed =
                |line: u64, message| format!("{}:{}: {message}", self.name, self.lines_before + line);
            match read {
                Ok(reading) => {
                    for warning in &reading.warnings {
                        warn::<RecordWarning>(py, placed(warning.line(), warning.message()))?;
                    }
                    return Py::new(py, Game::of(reading.record)).map(Some);
                }
                Err(error) if matches!(error.cause(), Cause::Empty) => {}
                Err(error) if error.record().is_none() => {
                    return Err(value_error(format!("{}: {}", self.name, error.message())));
                }
                Err(error) if self.skip_bad => {
                    warn::<RecordWarning>(py, placed(error.line(), error.message()))?
                }
                Err(error) => return Err(value_error(placed(error.line(), error.message()))),
            }
        }
        Ok(None)
    }
}
