//! Sessions, and the push subscription that each may have.

use avalanche_app::club::SessionView;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, StoreError, accounts::account_of_row};
use crate::{account::Session, limits, secret::TokenHash, time::wall_clock};

/// Where a browser takes push messages, and the keys to which they are encrypted.
#[derive(Clone, Debug)]
pub struct Subscription {
    pub endpoint: String,
    pub key: Vec<u8>,
    pub auth: [u8; 16],
}

impl Store {
    /// Tells whether it has begun: the account must still be open, and have the password that was checked.
    pub async fn begin_session(
        &self,
        (account, password): (u64, String),
        token: TokenHash,
        agent: String,
    ) -> Result<bool, StoreError> {
        self.write(move |db| {
            let mut insert = db.prepare_cached(
                "INSERT INTO sessions (token_hash, account, agent, created, used)
                 SELECT ?1, id, ?2, ?3, ?3 FROM accounts WHERE id = ?4 AND password = ?5 AND state = 'open'",
            )?;
            let has_begun = insert.execute(params![token.0, agent, wall_clock(), account, password])? == 1;
            db.prepare_cached(
                "DELETE FROM sessions WHERE id IN
                     (SELECT id FROM sessions WHERE account = ? ORDER BY used DESC, id DESC LIMIT -1 OFFSET ?)",
            )?
            .execute([account, limits::SESSIONS_AN_ACCOUNT])?;
            note_seen(db, account).map(|()| has_begun)
        })
        .await
    }

    pub async fn session(&self, token: TokenHash) -> Result<Option<Session>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT accounts.*, sessions.id AS session, used FROM sessions JOIN accounts ON accounts.id = account
                 WHERE token_hash = ? AND used > ?",
            )?
            .query_row(params![token.0, oldest_use()], |row| {
                Ok(Session { id: row.get("session")?, account: account_of_row(row)?, used: row.get("used")? })
            })
            .optional()
        })
        .await
    }

    pub async fn has_session(&self, id: u64) -> Result<bool, StoreError> {
        self.look_up(move |db| db.prepare_cached("SELECT 1 FROM sessions WHERE id = ?")?.exists([id])).await
    }

    pub async fn note_use(&self, session: u64, account: u64) -> Result<(), StoreError> {
        self.write(move |db| {
            db.prepare_cached("UPDATE sessions SET used = ? WHERE id = ?")?
                .execute([wall_clock(), session])?;
            note_seen(db, account)
        })
        .await
    }

    /// The latest to be used comes first.
    pub async fn sessions(&self, account: u64, current: u64) -> Result<Vec<SessionView>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT id, agent, created, used FROM sessions WHERE account = ? AND used > ? ORDER BY used DESC",
            )?
            .query_map([account, oldest_use()], |row| {
                let id = row.get(0)?;
                let (agent, created, last_used) = (row.get(1)?, row.get(2)?, row.get(3)?);
                Ok(SessionView { id, agent, created, last_used, current: id == current })
            })?
            .collect()
        })
        .await
    }

    /// Tells whether the account had it.
    pub async fn end_session(&self, account: u64, id: i64) -> Result<bool, StoreError> {
        let end = "DELETE FROM sessions WHERE account = ? AND id = ?";
        self.write(move |db| Ok(db.execute(end, params![account, id])? == 1)).await
    }

    /// A browser has one subscription, so no earlier session of it keeps this one.
    pub async fn subscribe(&self, session: u64, to: Option<Subscription>) -> Result<(), StoreError> {
        self.write(move |db| {
            let (endpoint, key, auth) =
                to.map(|to| (Some(to.endpoint), Some(to.key), Some(to.auth))).unwrap_or_default();
            let set = "UPDATE sessions SET push_endpoint = ?, push_key = ?, push_auth = ? WHERE id = ?";
            db.execute("UPDATE sessions SET push_endpoint = NULL WHERE push_endpoint = ?", [&endpoint])?;
            db.execute(set, params![endpoint, key, auth, session]).map(drop)
        })
        .await
    }

    /// The key that signs push messages. The first one that is offered stays, as subscriptions are bound to it.
    pub async fn push_key(&self, offered: Vec<u8>) -> Result<Vec<u8>, StoreError> {
        let keep = "UPDATE server SET push_key = coalesce(push_key, ?) RETURNING push_key";
        self.write(move |db| db.query_row(keep, [offered], |row| row.get(0))).await
    }
}

fn note_seen(db: &Connection, account: u64) -> rusqlite::Result<()> {
    db.prepare_cached("UPDATE accounts SET seen = ? WHERE id = ?")?.execute([wall_clock(), account]).map(drop)
}

fn oldest_use() -> u64 {
    wall_clock().saturating_sub(limits::COOKIE_LIFE.as_millis() as u64)
}
