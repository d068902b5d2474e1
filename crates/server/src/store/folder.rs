//! Opens a data folder. One that cannot be used is left as it is.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, config::DbConfig};

use super::schema;

pub const DATABASE: &str = "games.sqlite";
const LOCK: &str = "server.lock";
const ADDRESS: &str = "server.url";
const HOST_KEY: &str = "server.key";

/// A larger database is checked only as far as it is read, so that a start is always quick.
const CHECKED_IN_FULL: u64 = 4 << 20;

/// Why a data folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// The folder, its database or a backup cannot be written.
    #[error("cannot write to {}: {cause}", .path.display())]
    #[non_exhaustive]
    Unwritable {
        /// The folder or the file.
        path: PathBuf,
        /// Why, in words for people.
        cause: String,
    },
    /// The database is damaged, or is another program's.
    #[error("{} is damaged ({cause}), and is left as it is: restore a backup, or use another folder", .path.display())]
    #[non_exhaustive]
    Damaged {
        /// The database.
        path: PathBuf,
        /// What is wrong with it, in words for people.
        cause: String,
    },
    /// A later version of this crate has changed the database's layout.
    #[error(
        "{} is from a newer version of this program (layout {layout}; this one reads up to {}), and is left \
         as it is: upgrade the program, or use another folder",
        .path.display(), schema::LAYOUT
    )]
    #[non_exhaustive]
    Newer {
        /// The database.
        path: PathBuf,
        /// The number of its layout.
        layout: u32,
    },
    /// Another server has the folder open.
    #[error("another server is using {}{}", .path.display(), .url.as_ref().map_or(String::new(), |url| format!(", at {url}")))]
    #[non_exhaustive]
    InUse {
        /// The folder.
        path: PathBuf,
        /// Where that server answers, if it has said.
        url: Option<String>,
    },
    /// There is nothing to back up.
    #[error("there is no database at {}", .path.display())]
    #[non_exhaustive]
    Missing {
        /// Where the database should be.
        path: PathBuf,
    },
}

pub fn unwritable(path: &Path, cause: impl ToString) -> DataError {
    DataError::Unwritable { path: path.into(), cause: cause.to_string() }
}

fn damaged(path: &Path, cause: impl ToString) -> DataError {
    DataError::Damaged { path: path.into(), cause: cause.to_string() }
}

pub fn classify(path: &Path, error: rusqlite::Error) -> DataError {
    match error.sqlite_error_code() {
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
            damaged(path, error)
        }
        Some(_) => unwritable(path, error),
    }
}

/// A data folder that no other server can use while this exists.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Also gives the connection for writing, and the uptime so far.
    pub fn open(path: &Path) -> Result<(Folder, Connection, u64), DataError> {
        create_private_folder(path).map_err(|error| unwritable(path, error))?;
        let database = path.join(DATABASE);
        // Reading it would leave helper files behind.
        if is_read_only(&database) {
            return Err(unwritable(&database, "it is read-only"));
        }
        inspect(&database)?;
        let lock = File::create(path.join(LOCK)).map_err(|error| unwritable(path, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                let url = fs::read_to_string(path.join(ADDRESS)).ok().filter(|url| !url.is_empty());
                DataError::InUse { path: path.into(), url }
            }
            TryLockError::Error(error) => unwritable(path, error),
        })?;
        let (db, uptime) = open_for_writing(&database).map_err(|error| classify(&database, error))?;
        Ok((Folder { path: path.into(), _lock: lock }, db, uptime))
    }

    pub fn database(&self) -> PathBuf {
        self.path.join(DATABASE)
    }

    /// Tells a second start of the program where this one answers, and the host's commands what to show it.
    pub fn publish(&self, url: &str, host_key: &str) -> Result<(), DataError> {
        let key_file = self.path.join(HOST_KEY);
        let _ = fs::remove_file(&key_file);
        let written = create_private_file(&key_file).and_then(|mut file| file.write_all(host_key.as_bytes()));
        written
            .and_then(|()| fs::write(self.path.join(ADDRESS), url))
            .map_err(|error| unwritable(&self.path, error))
    }
}

impl Drop for Folder {
    /// The next server may take another port.
    fn drop(&mut self) {
        for scratch in [ADDRESS, HOST_KEY] {
            let _ = fs::remove_file(self.path.join(scratch));
        }
    }
}

/// The address and the host's key of the server that has this folder open. It fails if there is no database.
pub fn running_server(path: &Path) -> Result<Option<(String, String)>, DataError> {
    let unreadable = |error| unwritable(path, error);
    if !path.join(DATABASE).try_exists().map_err(unreadable)? {
        return Err(DataError::Missing { path: path.join(DATABASE) });
    }
    let lock = File::open(path.join(LOCK)).map(|lock| lock.try_lock());
    let read = |name| fs::read_to_string(path.join(name)).map_err(unreadable);
    matches!(lock, Ok(Err(TryLockError::WouldBlock)))
        .then(|| Ok((read(ADDRESS)?, read(HOST_KEY)?)))
        .transpose()
}

/// The superuser could write to a file that is marked read-only, and should not.
fn is_read_only(database: &Path) -> bool {
    fs::metadata(database).is_ok_and(|metadata| metadata.permissions().readonly())
        || connect(database, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(|db| db.is_readonly(MAIN_DB))
            == Ok(true)
}

fn create_private_folder(path: &Path) -> io::Result<()> {
    if path.is_file() {
        return Err(io::Error::other("it is a file, not a folder"));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A new file that, on Unix, only its owner may read.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

pub fn connect(database: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(database, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(2))?;
    db.set_prepared_statement_cache_capacity(96);
    Ok(db)
}

fn open_for_writing(database: &Path) -> rusqlite::Result<(Connection, u64)> {
    let mut db = connect(database, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // `fullfsync` is what makes a commit survive a power cut on macOS. A savepoint's journal
    // would otherwise need a temporary folder.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY;",
    )?;
    schema::migrate(&mut db)?;
    db.execute("UPDATE server SET uptime = uptime", [])?;
    let uptime = db.query_row("SELECT uptime FROM server", [], |row| row.get(0))?;
    Ok((db, uptime))
}

/// Opens a database without changing it, if there is one, and checks that it is ours to use.
pub fn inspect(database: &Path) -> Result<Option<Connection>, DataError> {
    let size = |path: &Path| fs::metadata(path).map_or(0, |metadata| metadata.len());
    let has_log = size(&database.with_extension("sqlite-wal")) > 0;
    if size(database) == 0 {
        return if has_log { Err(damaged(database, "only its log is left")) } else { Ok(None) };
    }
    let failed = |error| classify(database, error);
    // A read-only connection would leave its helper files behind.
    let db = connect(database, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log).map_err(failed)?;
    let number = |sql: &str| db.query_row(sql, [], |row| row.get::<_, i64>(0)).map_err(failed);
    let layout = schema::layout(&db).map_err(failed)?;
    if number("SELECT count(*) FROM sqlite_schema")? == 0 && layout == 0 {
        return Ok(None);
    }
    if number("PRAGMA application_id")? != i64::from(schema::APPLICATION_ID) {
        return Err(damaged(database, "it is another program's database"));
    }
    if layout > schema::LAYOUT {
        return Err(DataError::Newer { path: database.into(), layout });
    }
    number("SELECT uptime FROM server")?;
    if size(database) <= CHECKED_IN_FULL {
        check(&db, database)?;
    }
    Ok(Some(db))
}

pub fn check(db: &Connection, database: &Path) -> Result<(), DataError> {
    let verdict: String = db
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(|error| classify(database, error))?;
    if verdict == "ok" { Ok(()) } else { Err(damaged(database, verdict.lines().last().unwrap_or_default())) }
}
