//! Copies the database while it is in use.

use std::{
    fs::{self, File},
    path::Path,
};

use rusqlite::{Connection, OpenFlags};

use super::folder::{
    DATABASE, DataError, check, classify, connect, create_private_file, inspect, unwritable,
};

/// Copies the database of a data folder to a new file, as it stood at one instant, and returns the
/// number of games in it. A server may be using the folder meanwhile.
///
/// The file appears only once it is whole and on disk. To restore it, name it `games.sqlite` in an
/// empty data folder.
///
/// # Errors
///
/// Fails if the folder has no database, or one that is damaged or newer, and if `destination` exists.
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
