//! All storage, and all SQL. One thread writes, committing whatever has gathered as one transaction;
//! a write returns only once it would survive a power cut.

mod archive;
mod backup;
mod entries;
mod folder;
mod games;
mod own_tags;
mod puzzles;
mod schema;

use std::{
    iter,
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
};

pub use archive::{BYTES_A_PIECE, Entry, Filter, Fingerprint, GAMES_A_PIECE, NewRecord, Owned};
pub use backup::backup;
pub use folder::DataError;
use folder::{Folder, connect};
use rusqlite::{Connection, OpenFlags, TransactionBehavior, types::Type};
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::{Semaphore, oneshot};

use crate::{
    lock,
    queue::{Asker, Queue},
    time::Uptime,
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the server could not store this ({0}), so nothing has changed: try again")]
    Write(String),
    #[error("the server could not read its database ({0})")]
    Read(String),
}

type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;

struct Write {
    work: Work,
    done: oneshot::Sender<Result<(), StoreError>>,
}

const WRITES_A_COMMIT: usize = 256;

pub struct Store {
    pub uptime: Arc<Uptime>,
    folder: Folder,
    writer: Mutex<Option<(mpsc::Sender<Write>, thread::JoinHandle<()>)>>,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    /// Searches and long records wait apart from lookups, so that they never hold up a game.
    lookups: Arc<Semaphore>,
    searches: Queue,
}

impl Store {
    pub fn open(path: &Path) -> Result<Store, DataError> {
        let (folder, db, uptime) = Folder::open(path)?;
        let uptime = Arc::new(Uptime::resuming_at(uptime));
        let (sender, writes) = mpsc::channel();
        let writer = thread::spawn({
            let uptime = Arc::clone(&uptime);
            move || write_in_groups(db, &writes, &uptime)
        });
        Ok(Store {
            uptime,
            folder,
            writer: Mutex::new(Some((sender, writer))),
            idle_readers: Arc::default(),
            lookups: Arc::new(Semaphore::new(4)),
            searches: Queue::new(2, 1),
        })
    }

    pub fn publish_address(&self, url: &str) -> Result<(), DataError> {
        self.folder.publish(url)
    }

    /// Whether the last write succeeded.
    pub fn is_healthy(&self) -> bool {
        self.uptime.last_write_succeeded()
    }

    /// Stores the uptime, which every write does.
    pub async fn heartbeat(&self) -> Result<(), StoreError> {
        self.write(|_| Ok(())).await
    }

    /// Finishes the writes that wait, and leaves the database as one file.
    pub fn close(&self) {
        lock(&self.idle_readers).clear();
        if let Some((sender, writer)) = lock(&self.writer).take() {
            drop(sender);
            let _ = writer.join();
        }
    }

    async fn write(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<()> + Send + 'static,
    ) -> Result<(), StoreError> {
        let (done, outcome) = oneshot::channel();
        let write = Write { work: Box::new(work), done };
        drop(lock(&self.writer).as_ref().map(|(sender, _)| sender.send(write)));
        outcome.await.unwrap_or_else(|_| Err(StoreError::Write("it is stopping".into())))
    }

    async fn look_up<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.read(Arc::clone(&self.lookups).acquire_owned().await, work).await
    }

    async fn search<T: Send + 'static>(
        &self,
        asker: Asker,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.read(self.searches.enter_alone(asker).await, work).await
    }

    async fn read<T: Send + 'static>(
        &self,
        place: impl Send + 'static,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (database, idle) = (self.folder.database(), Arc::clone(&self.idle_readers));
        let reading = tokio::task::spawn_blocking(move || {
            let _place = place;
            let reused = lock(&idle).pop();
            let mut db = reused.map_or_else(|| connect(&database, OpenFlags::SQLITE_OPEN_READ_ONLY), Ok)?;
            let value = db.transaction().and_then(|snapshot| work(&snapshot));
            lock(&idle).push(db);
            value
        });
        let value = reading.await.map_err(|error| error.to_string());
        value.and_then(|value| value.map_err(|error| error.to_string())).map_err(|cause| {
            tracing::error!(database = %self.folder.database().display(), cause, "cannot read");
            StoreError::Read(cause)
        })
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.close();
    }
}

fn write_in_groups(mut db: Connection, writes: &mpsc::Receiver<Write>, uptime: &Uptime) {
    while let Ok(first) = writes.recv() {
        let group = iter::once(first).chain(writes.try_iter()).take(WRITES_A_COMMIT);
        let (work, waiting): (Vec<_>, Vec<_>) = group.map(|write| (write.work, write.done)).unzip();
        let was_healthy = uptime.last_write_succeeded();
        let outcome = uptime.around_write(|| commit(&mut db, work, uptime));
        match (&outcome, was_healthy) {
            (Err(error), true) => {
                tracing::error!(database = db.path(), %error, "cannot write: clocks are stopped")
            }
            (Ok(()), false) => tracing::info!("writing again: clocks run"),
            _ => {}
        }
        let outcome = outcome.map_err(|error| StoreError::Write(error.to_string()));
        for done in waiting {
            let _ = done.send(outcome.clone());
        }
    }
    if let Err(error) = commit(&mut db, Vec::new(), uptime) {
        tracing::error!(database = db.path(), %error, "cannot write");
    }
}

fn commit(db: &mut Connection, group: Vec<Work>, uptime: &Uptime) -> rusqlite::Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    group.into_iter().try_for_each(|work| work(&transaction))?;
    transaction.prepare_cached("UPDATE server SET uptime = ?")?.execute([uptime.now()])?;
    transaction.commit()
}

/// An enum as the word that stands for it in JSON.
fn word(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(Into::into)
}

fn from_word<T: DeserializeOwned>(word: Option<String>) -> rusqlite::Result<T> {
    serde_json::from_value(word.into()).map_err(unreadable)
}

/// For a stored value that makes no sense.
fn unreadable(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.to_string().into())
}
