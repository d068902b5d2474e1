//! Accounts: making, finding, closing and deleting them.

use avalanche_club::Rating;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, StoreError, from_word, word};
use crate::{
    account::{Account, AccountState},
    error::{ApiError, ApiResult},
    name::Name,
    secret::{Cookie, Visitor},
    time::wall_clock,
};

impl Store {
    /// Fails with 409 if the name could be mistaken for another account's.
    pub async fn expect_free(&self, name: Name) -> ApiResult<()> {
        self.look_up(move |db| expect_free(db, &name)).await?
    }

    pub async fn add_account(&self, name: Name, password: String, is_bot: bool) -> ApiResult<Account> {
        self.write(move |db| {
            if let Err(taken) = expect_free(db, &name)? {
                return Ok(Err(taken));
            }
            let (Rating { value, deviation, volatility }, visitor) = (Rating::FIRST, Cookie::random().visitor());
            let mut insert = db.prepare_cached(
                "INSERT INTO accounts (name, folded, shape, visitor, password, bot, created, seen, rating, deviation, volatility)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7, ?8, ?9, ?10) RETURNING *",
            )?;
            let (text, folded, shape) = (name.as_str(), name.folded(), name.shape());
            let values =
                params![text, folded, shape, visitor.0, password, is_bot, wall_clock(), value, deviation, volatility];
            insert.query_row(values, account_of_row).map(Ok)
        })
        .await?
    }

    pub async fn account(&self, id: u64) -> Result<Option<Account>, StoreError> {
        self.look_up(move |db| read_account(db, id).optional()).await
    }

    /// Fails with 404.
    pub async fn account_named(&self, typed: &str) -> ApiResult<Account> {
        let account = self.any_account_named(typed).await?;
        (account.state != AccountState::Deleted)
            .then_some(account)
            .ok_or_else(|| ApiError::not_found("that player has left"))
    }

    /// The same for the host, who also finds one that has been deleted with a report against it.
    pub async fn any_account_named(&self, typed: &str) -> ApiResult<Account> {
        let name = Name::typed(typed);
        let missing = ApiError::not_found(format!("there is no player named {:?}", name.as_str()));
        self.look_up(move |db| find_account(db, &name)).await?.ok_or(missing)
    }

    /// An account with the hash of its password.
    pub async fn credentials(&self, name: Name) -> Result<Option<(Account, String)>, StoreError> {
        self.look_up(move |db| {
            let Some(account) = find_account(db, &name)? else { return Ok(None) };
            let mut select = db.prepare_cached("SELECT password FROM accounts WHERE id = ?")?;
            select.query_row([account.id], |row| row.get(0)).map(|hash| Some((account, hash)))
        })
        .await
    }

    /// Ends every session but one.
    pub async fn set_password(&self, id: u64, hash: String, kept: Option<u64>) -> Result<(), StoreError> {
        self.write(move |db| set_password(db, id, &hash, kept)).await
    }

    /// Unless it is opened, this ends its sessions and its challenges, and its games must then be settled.
    pub async fn set_state(&self, id: u64, state: AccountState) -> Result<(), StoreError> {
        self.write(move |db| {
            let change = "UPDATE accounts SET state = ?, unsettled = 1 WHERE id = ? AND state != 'deleted'";
            db.execute(change, params![word(state), id])?;
            if state != AccountState::Open {
                db.execute(
                    "DELETE FROM outbox WHERE topic IN (SELECT id FROM challenges WHERE maker = ?)",
                    [id],
                )?;
                db.execute("DELETE FROM challenges WHERE ? IN (maker, target)", [id])?;
                leave_tournaments(db, id)?;
                for table in ["sessions", "links", "outbox"] {
                    db.execute(&format!("DELETE FROM {table} WHERE account = ?"), [id])?;
                }
            }
            Ok(())
        })
        .await
    }

    pub async fn unsettled_accounts(&self) -> Result<Vec<u64>, StoreError> {
        self.look_up(|db| {
            db.prepare("SELECT id FROM accounts WHERE unsettled")?.query_map([], |row| row.get(0))?.collect()
        })
        .await
    }

    /// Notes that its games follow the account as it was `seen`, and removes a deleted one that no report names.
    /// Tells whether it still is so.
    pub async fn settled(&self, seen: Account) -> Result<bool, StoreError> {
        self.write(move |db| {
            if seen.state == AccountState::Deleted {
                db.execute("DELETE FROM puzzle_results WHERE visitor = ?", [seen.visitor.0])?;
                db.execute("UPDATE accounts SET password = '', email = NULL, mail_key = NULL WHERE id = ?", [seen.id])?;
                db.execute("DELETE FROM accounts WHERE id = ? AND id NOT IN (SELECT reported FROM reports)", [seen.id])?;
            }
            db.query_row(
                "UPDATE accounts SET unsettled = (state != ? OR away_until != ?) WHERE id = ? RETURNING NOT unsettled",
                params![word(seen.state), seen.away_until, seen.id],
                |row| row.get(0),
            )
            .optional()
            .map(|is_settled| is_settled.unwrap_or(true))
        })
        .await
    }
}

/// An account that is closed or deleted withdraws from its tournaments, and those of its own that have not started go.
fn leave_tournaments(db: &Connection, account: u64) -> rusqlite::Result<()> {
    let own = "FROM tournaments WHERE organiser = ? AND status = 'open'";
    db.execute(&format!("DELETE FROM outbox WHERE topic IN (SELECT id {own})"), [account])?;
    db.execute(&format!("DELETE {own}"), [account])?;
    db.execute(
        "UPDATE tournaments SET regulations = json_set(regulations, '$.about', NULL) WHERE organiser = ?",
        [account],
    )?;
    db.execute(
        "UPDATE entrants SET state = 'withdrawn' WHERE account = ?1 AND state != 'removed'
             AND tournament IN (SELECT id FROM tournaments WHERE status != 'over')",
        [account],
    )?;
    db.execute(
        "UPDATE tournaments SET revision = revision + 1, attend_at = 0
         WHERE organiser = ?1 OR id IN (SELECT tournament FROM entrants WHERE account = ?1)",
        [account],
    )
    .map(drop)
}

fn expect_free(db: &Connection, name: &Name) -> rusqlite::Result<ApiResult<()>> {
    let mut select = db.prepare_cached("SELECT name FROM accounts WHERE folded = ? OR shape = ?")?;
    let holder: Option<String> =
        select.query_row([name.folded(), name.shape()], |row| row.get(0)).optional()?;
    Ok(match holder {
        None => Ok(()),
        Some(holder) if name.is(&holder) => Err(ApiError::conflict("that name is taken")),
        Some(holder) => Err(ApiError::conflict(format!("that name looks too like {holder}, which is taken"))),
    })
}

pub(super) fn set_password(db: &Connection, id: u64, hash: &str, kept: Option<u64>) -> rusqlite::Result<()> {
    db.execute("UPDATE accounts SET password = ? WHERE id = ?", params![hash, id])?;
    db.execute("DELETE FROM links WHERE account = ? AND kind = 'reset'", [id])?;
    db.execute("DELETE FROM outbox WHERE account = ? AND kind = 'reset'", [id])?;
    db.execute("DELETE FROM sessions WHERE account = ? AND id IS NOT ?", params![id, kept]).map(drop)
}

pub(super) fn find_account(db: &Connection, name: &Name) -> rusqlite::Result<Option<Account>> {
    let mut select = db.prepare_cached("SELECT * FROM accounts WHERE folded = ?")?;
    Ok(select.query_row([name.folded()], account_of_row).optional()?.filter(|account| name.is(&account.name)))
}

pub(super) fn read_account(db: &Connection, id: u64) -> rusqlite::Result<Account> {
    db.prepare_cached("SELECT * FROM accounts WHERE id = ?")?.query_row([id], account_of_row)
}

/// The row begins with every column of `accounts`.
pub(super) fn account_of_row(row: &Row) -> rusqlite::Result<Account> {
    let (value, deviation, volatility) = (row.get("rating")?, row.get("deviation")?, row.get("volatility")?);
    Ok(Account {
        id: row.get("id")?,
        name: row.get("name")?,
        visitor: Visitor(row.get("visitor")?),
        is_bot: row.get("bot")?,
        state: from_word(row.get("state")?)?,
        created: row.get("created")?,
        away_until: row.get("away_until")?,
        rating: Rating { value, deviation, volatility }
            .after_idle(wall_clock().saturating_sub(row.get("rated_at")?)),
        wins: row.get("wins")?,
        draws: row.get("draws")?,
        losses: row.get("losses")?,
    })
}
