//! The server's log. A thread of its own writes it, so that a stalled reader never holds up a game.

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::Duration,
};

use clap::ValueEnum;
use tracing_subscriber::filter::LevelFilter;

/// Lines past this many that wait are dropped.
const BACKLOG: usize = 4096;

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Error,
    Warn,
    Info,
    Debug,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Dropping this waits a moment for the last lines.
pub struct Log {
    queue: Queue,
    ended: Receiver<()>,
}

/// `None` ends the log.
#[derive(Clone)]
struct Queue(SyncSender<Option<Vec<u8>>>);

pub fn start(level: Level, format: Format) -> Log {
    let ((sender, lines), (running, ended)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
    let log = Log { queue: Queue(sender), ended };
    thread::spawn(move || {
        while let Ok(Some(line)) = lines.recv() {
            let _ = io::stderr().write_all(&line);
        }
        drop(running);
    });
    let level = match level {
        Level::Error => LevelFilter::ERROR,
        Level::Warn => LevelFilter::WARN,
        Level::Info => LevelFilter::INFO,
        Level::Debug => LevelFilter::DEBUG,
    };
    let queue = log.queue.clone();
    let subscriber =
        tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(move || queue.clone());
    match format {
        Format::Text => subscriber.init(),
        Format::Json => subscriber.json().flatten_event(true).init(),
    }
    log
}

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Some(line.into()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.queue.0.try_send(None);
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
    }
}
