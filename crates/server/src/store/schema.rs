//! The layout of the database, and the way from any earlier layout to this one.

use rusqlite::Connection;

/// Marks a database as ours: "Aval".
pub const APPLICATION_ID: i32 = 0x4176_616c;

/// Version N is the first N of these. Add to the end, and never change one that has been released.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

pub const VERSION: usize = MIGRATIONS.len();

pub fn version(db: &Connection) -> rusqlite::Result<usize> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings a database up to date, wholly or not at all.
pub fn migrate(db: &mut Connection) -> rusqlite::Result<()> {
    let missing = MIGRATIONS.get(version(db)?..).unwrap_or_default();
    if missing.is_empty() {
        return Ok(());
    }
    let transaction = db.transaction()?;
    missing.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}
