//! Opens a data folder, and backs it up. One that cannot be used is left as it is.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, config::DbConfig};

use super::schema;

pub const DATABASE: &str = "games.sqlite";
const LOCK: &str = "server.lock";
const ADDRESS: &str = "server.url";

/// A larger database is checked only as far as it is read, so that a start is always quick.
const CHECKED_IN_FULL: u64 = 4 << 20;

/// Why a data folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum DataError {
    #[error("cannot write to {}: {cause}", .path.display())]
    #[non_exhaustive]
    Unwritable { path: PathBuf, cause: String },
    #[error("{} is damaged ({cause}), and is left as it is: restore a backup, or use another folder", .path.display())]
    #[non_exhaustive]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{} is from a newer version of this program (layout {version}; this one reads up to {}), and is left \
         as it is: upgrade the program, or use another folder",
        .path.display(), schema::VERSION
    )]
    #[non_exhaustive]
    Newer { path: PathBuf, version: usize },
    /// `url` is where that server answers, if it has said.
    #[error("another server is using {}{}", .path.display(), .url.as_ref().map_or(String::new(), |url| format!(", at {url}")))]
    #[non_exhaustive]
    InUse { path: PathBuf, url: Option<String> },
    #[error("there is no database at {}", .path.display())]
    #[non_exhaustive]
    Missing { path: PathBuf },
}

fn unwritable(path: &Path, cause: impl ToString) -> DataError {
    DataError::Unwritable { path: path.into(), cause: cause.to_string() }
}

fn damaged(path: &Path, cause: impl ToString) -> DataError {
    DataError::Damaged { path: path.into(), cause: cause.to_string() }
}

fn classify(path: &Path, error: rusqlite::Error) -> DataError {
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
        if connect(&database, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(|db| db.is_readonly(MAIN_DB))
            == Ok(true)
        {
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

    /// Tells a second start of the program where this one answers.
    pub fn publish(&self, url: &str) -> Result<(), DataError> {
        fs::write(self.path.join(ADDRESS), url).map_err(|error| unwritable(&self.path, error))
    }
}

impl Drop for Folder {
    /// The next server may take another port.
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.join(ADDRESS));
    }
}

fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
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

pub fn connect(database: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(database, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(2))?;
    db.set_prepared_statement_cache_capacity(32);
    Ok(db)
}

fn open_for_writing(database: &Path) -> rusqlite::Result<(Connection, u64)> {
    let mut db = connect(database, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // `fullfsync` is what makes a commit survive a power cut on macOS.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216;",
    )?;
    schema::migrate(&mut db)?;
    db.execute("UPDATE server SET uptime = uptime", [])?;
    let uptime = db.query_row("SELECT uptime FROM server", [], |row| row.get(0))?;
    Ok((db, uptime))
}

/// Opens a database without changing it, if there is one, and checks that it is ours to use.
fn inspect(database: &Path) -> Result<Option<Connection>, DataError> {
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
    let version = schema::version(&db).map_err(failed)?;
    if number("SELECT count(*) FROM sqlite_schema")? == 0 && version == 0 {
        return Ok(None);
    }
    if number("PRAGMA application_id")? != i64::from(schema::APPLICATION_ID) {
        return Err(damaged(database, "it is another program's database"));
    }
    if version > schema::VERSION {
        return Err(DataError::Newer { path: database.into(), version });
    }
    number("SELECT uptime FROM server")?;
    if size(database) <= CHECKED_IN_FULL {
        check(&db, database)?;
    }
    Ok(Some(db))
}

fn check(db: &Connection, database: &Path) -> Result<(), DataError> {
    let verdict: String = db
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(|error| classify(database, error))?;
    if verdict == "ok" { Ok(()) } else { Err(damaged(database, verdict.lines().last().unwrap_or_default())) }
}

/// Copies the database of a data folder to a new file, as it stood at one instant, and returns the
/// number of games in it. A server may be using the folder meanwhile.
///
/// The file appears only once it is whole and on disk. To restore it, name it `games.sqlite` in an
/// empty data folder.
pub fn backup(data: &Path, destination: &Path) -> Result<u64, DataError> {
    let database = data.join(DATABASE);
    let db = inspect(&database)?.ok_or_else(|| DataError::Missing { path: database.clone() })?;
    if destination.exists() {
        return Err(unwritable(destination, "it exists already"));
    }
    let partial = destination.with_added_extension(format!("{}.partial", std::process::id()));
    let copied = copy(&db, &database, &partial).and_then(|games| {
        fs::rename(&partial, destination).map_err(|error| unwritable(destination, error))?;
        // Only some systems can flush a folder, which is where the new name is.
        let _ = File::open(destination.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(games)
    });
    if copied.is_err() {
        let _ = fs::remove_file(&partial);
    }
    copied.map_err(|error| match error {
        DataError::Unwritable { cause, .. } => unwritable(destination, cause),
        other => other,
    })
}

fn copy(db: &Connection, database: &Path, copy: &Path) -> Result<u64, DataError> {
    let file = create_private_file(copy).map_err(|error| unwritable(copy, error))?;
    // An absolute path cannot be mistaken for a URI.
    let name = std::path::absolute(copy).map_err(|error| unwritable(copy, error))?;
    let name = name.to_str().ok_or_else(|| unwritable(copy, "its name is not valid Unicode"))?;
    db.execute("VACUUM INTO ?", [name]).map_err(|error| classify(database, error))?;
    file.sync_all().map_err(|error| unwritable(copy, error))?;
    let written = connect(copy, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(|error| unwritable(copy, error))?;
    check(&written, database)?;
    let count = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM records)";
    written.query_row(count, [], |row| row.get(0)).map_err(|error| classify(database, error))
}
