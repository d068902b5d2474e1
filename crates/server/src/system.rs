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

/// Completes on Ctrl-C, SIGTERM or the closing of the terminal. It listens from the moment of this call.
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()> + Send + use<>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};

        // With a handler, a file past its size limit is a failed write and not the end of the process.
        drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let mut hangup = (!ignores_hangup()).then(|| signal(SignalKind::hangup())).transpose()?;
        Ok(async move {
            tokio::select! {
                Some(()) = async { hangup.as_mut()?.recv().await } => {}
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

        let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
        let (mut pause, mut shutdown) = (ctrl_break()?, ctrl_shutdown()?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = close.recv() => {}
                _ = pause.recv() => {}
                _ = shutdown.recv() => {}
            }
        })
    }
}

/// Whether `nohup` asked for this process to outlive its terminal. A child inherits that wish, and no safe
/// call tells of it.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    child.is_ok_and(|status| status.success())
}
