//! Keeping order: blocks, and reports to the host.

use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, StoreError};
use crate::time::wall_clock;

/// Its number, who made it, of whom, when, and its text.
pub type Report = (u64, String, String, String, String);

impl Store {
    pub async fn may_meet(&self, one: u64, other: u64) -> Result<bool, StoreError> {
        self.look_up(move |db| may_meet(db, one, other)).await
    }

    /// A block ends the challenges between the two.
    pub async fn set_block(&self, account: u64, other: u64, is_blocked: bool) -> Result<(), StoreError> {
        self.write(move |db| {
            if !is_blocked {
                return db
                    .execute("DELETE FROM blocks WHERE account = ? AND blocked = ?", [account, other])
                    .map(drop);
            }
            let between = "FROM challenges WHERE maker IN (?1, ?2) AND target IN (?1, ?2)";
            db.execute(
                &format!("DELETE FROM outbox WHERE topic IN (SELECT id {between})"),
                [account, other],
            )?;
            db.execute(&format!("DELETE {between}"), [account, other])?;
            db.execute("INSERT OR IGNORE INTO blocks VALUES (?, ?)", [account, other]).map(drop)
        })
        .await
    }

    pub async fn add_report(&self, account: u64, reported: u64, text: String) -> Result<(), StoreError> {
        let add = "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?)";
        self.write(move |db| db.execute(add, params![account, reported, text, wall_clock()]).map(drop)).await
    }

    /// The oldest comes first.
    pub async fn reports(&self) -> Result<Vec<Report>, StoreError> {
        self.look_up(|db| {
            db.prepare(
                "SELECT reports.id, maker.name, other.name, datetime(reports.created / 1000, 'unixepoch'), text FROM reports
                     JOIN accounts AS maker ON maker.id = account JOIN accounts AS other ON other.id = reported
                 ORDER BY reports.id",
            )?
            .query_map([], |row| row.try_into())?
            .collect()
        })
        .await
    }

    /// Gives the account that it was about, if there was one. A deleted one must then be settled.
    pub async fn dismiss_report(&self, id: u32) -> Result<Option<u64>, StoreError> {
        self.write(move |db| {
            let dismiss = "DELETE FROM reports WHERE id = ? RETURNING reported";
            let reported = db.query_row(dismiss, [id], |row| row.get(0)).optional()?;
            db.execute("UPDATE accounts SET unsettled = 1 WHERE id = ? AND state = 'deleted'", [reported])
                .map(|_| reported)
        })
        .await
    }
}

/// Whether both accounts are open, and neither has blocked the other.
pub(super) fn may_meet(db: &Connection, one: u64, other: u64) -> rusqlite::Result<bool> {
    db.prepare_cached(
        "SELECT (SELECT count(*) FROM accounts WHERE id IN (?1, ?2) AND state = 'open') = 2
             AND NOT EXISTS (SELECT 1 FROM blocks WHERE account IN (?1, ?2) AND blocked IN (?1, ?2))",
    )?
    .query_row([one, other], |row| row.get(0))
}
