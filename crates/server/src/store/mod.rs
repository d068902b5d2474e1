//! All storage, and all SQL. A write returns only once it would survive a power cut.

mod accounts;
mod archive;
mod backup;
mod belongings;
mod challenges;
mod conduct;
mod email;
mod entries;
mod folder;
mod games;
mod outbox;
mod own_account;
mod own_tags;
mod pairings;
mod players;
mod publications;
mod puzzles;
mod results;
mod schema;
mod sessions;
mod tournament_changes;
mod tournament_pages;
mod tournaments;
mod writer;

use std::{
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
};

pub use archive::{BYTES_A_PIECE, Entry, GAMES_A_PIECE, NewRecord, Owned};
use axum::http::StatusCode;
pub use backup::backup;
pub use challenges::StoredChallenge;
pub use folder::{DataError, create_private_file, running_server};
use folder::{Folder, connect};
pub use games::Change;
pub use outbox::{Channel, Outgoing};
pub use publications::Annotation;
use rusqlite::{Connection, OpenFlags, types::Type};
use serde::{Serialize, de::DeserializeOwned};
pub use sessions::Subscription;
use tokio::sync::{Semaphore, watch};
pub use tournament_changes::Progress;
use writer::{Write, write_in_groups};

use crate::{
    error::ApiError,
    lock,
    queue::{Asker, Queue},
    time::Uptime,
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the server could not store this ({0}), so nothing has changed: try again")]
    Write(Arc<rusqlite::Error>),
    #[error("the server is stopping, so nothing has changed: try again")]
    Stopping,
    #[error("the server could not read its database ({0})")]
    Read(String),
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, error)
    }
}

pub struct Store {
    pub uptime: Arc<Uptime>,
    folder: Folder,
    writer: Mutex<Option<(mpsc::Sender<Write>, thread::JoinHandle<()>)>>,
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    /// Searches and long records wait apart from lookups, so that they never hold up a game.
    lookups: Arc<Semaphore>,
    searches: Queue,
    outbox_bell: watch::Sender<()>,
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
            outbox_bell: watch::Sender::new(()),
        })
    }

    pub fn publish_address(&self, url: &str, host_key: &str) -> Result<(), DataError> {
        self.folder.publish(url, host_key)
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

    fn write<T: Send + 'static, Work: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static>(
        &self,
        work: Work,
    ) -> impl Future<Output = Result<T, StoreError>> + use<T, Work> {
        let (write, outcome) = writer::write(work);
        drop(lock(&self.writer).as_ref().map(|(sender, _)| sender.send(write)));
        async { outcome.await.ok_or(StoreError::Stopping)?.map_err(StoreError::Write) }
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

/// An enum as the word that stands for it in JSON.
fn word(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(Into::into)
}

fn from_word<T: DeserializeOwned>(word: Option<String>) -> rusqlite::Result<T> {
    serde_json::from_value(word.into()).map_err(unreadable)
}

fn json(value: impl Serialize) -> String {
    serde_json::json!(value).to_string()
}

fn from_json<T: DeserializeOwned>(text: String) -> rusqlite::Result<T> {
    serde_json::from_str(&text).map_err(unreadable)
}

/// For a stored value that makes no sense.
fn unreadable(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.to_string().into())
}
