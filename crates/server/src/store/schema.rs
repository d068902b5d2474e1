//! The layout of the database, and the way from any earlier layout to this one.

use rusqlite::Connection;

/// Marks a database as ours: "Aval".
pub const APPLICATION_ID: i32 = 0x4176_616c;

/// Layout N is the first N of these. Add to the end, and never change one that has been released.
const MIGRATIONS: &[&str] =
    &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql"), include_str!("migrations/3.sql")];

pub const LAYOUT: u32 = MIGRATIONS.len() as u32;

pub fn layout(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings a database up to date, wholly or not at all.
pub fn migrate(db: &mut Connection) -> rusqlite::Result<()> {
    apply(db, MIGRATIONS)
}

fn apply(db: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let missing = migrations.get(layout(db)? as usize..).unwrap_or_default();
    if missing.is_empty() {
        return Ok(());
    }
    let transaction = db.transaction()?;
    missing.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len())?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_missing_migrations_run_and_all_of_them_or_none() {
        let mut db = Connection::open_in_memory().unwrap();
        let state = |db: &Connection| {
            (layout(db).unwrap(), db.query_row("SELECT uptime FROM server", [], |row| row.get(0)).unwrap())
        };
        let next = [MIGRATIONS, &["UPDATE server SET uptime = uptime + 1"]].concat();
        migrate(&mut db).unwrap();
        assert!(apply(&mut db, &[&next[..], &["UPDATE nothing SET nothing = 0"]].concat()).is_err());
        assert_eq!(state(&db), (LAYOUT, 0));
        for _ in 0..2 {
            apply(&mut db, &next).unwrap();
            assert_eq!(state(&db), (LAYOUT + 1, 1));
        }
    }
}
