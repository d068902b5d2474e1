//! What differs between operating systems. Each of these is a help, and none is needed.

/// Lets requests go before this thread. Only Linux has a priority for each thread.
pub fn lower_thread_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}

/// Raises the limit on open files toward `wanted` connections, and returns how many it allows.
pub fn allow_connections(wanted: usize) -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        // For the database, and for telling those past the limit so.
        const SPARE: u64 = 128;
        let (limit, needed) = (getrlimit(Resource::Nofile), (wanted as u64).saturating_add(SPARE));
        if limit.current.is_some_and(|current| current < needed) {
            let _ = setrlimit(
                Resource::Nofile,
                Rlimit { current: Some(limit.maximum.unwrap_or(needed).min(needed)), ..limit },
            );
        }
        let files = getrlimit(Resource::Nofile).current.unwrap_or(needed).min(needed);
        files.saturating_sub(SPARE).max(1) as usize
    }
    #[cfg(not(unix))]
    wanted
}

/// Completes on Ctrl-C, SIGTERM or the closing of a Windows console. It listens from the moment of this call.
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()> + Send + use<>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};

        // With a handler, a file past its size limit is a failed write and not the end of the process.
        drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_c, ctrl_close};

        let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = close.recv() => {}
            }
        })
    }
}
