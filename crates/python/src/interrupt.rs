//! Long work that lets other Python threads run, and heeds Ctrl-C.

use std::{
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use avalanche_engine::{Control, STACK_BYTES};
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);

/// Only Python's main thread hears signals, and any may have a small stack, so `work` gets a thread of its own.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    let control = &Control::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _running = running;
                work(control)
            })?;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down takes no thread back.
                Python::try_attach(|py| py.check_signals())
                    .unwrap_or(Ok(()))
                    .inspect_err(|_| control.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}
