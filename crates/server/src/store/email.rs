//! An account's e-mail address, and the links that are mailed to it.

use rusqlite::{Connection, OptionalExtension, params};

use super::{
    Store, StoreError,
    accounts::{find_account, set_password},
    outbox::queue,
    word,
};
use crate::{
    name::Name,
    reminder::{Kind, Reminder},
    secret::{TokenHash, new_token},
    time::wall_clock,
};

impl Store {
    /// A new address gets nothing but the link that confirms it.
    pub async fn set_email(
        &self,
        account: u64,
        name: String,
        email: Option<String>,
    ) -> Result<(), StoreError> {
        self.write_to_outbox(move |db| {
            db.execute("DELETE FROM links WHERE account = ?", [account])?;
            db.execute("DELETE FROM outbox WHERE account = ? AND channel = 'mail'", [account])?;
            db.execute(
                "UPDATE accounts SET email = ?, mail_key = ?, email_confirmed = 0, mail = 0 WHERE id = ?",
                params![email, email.as_ref().map(|_| new_token()), account],
            )?;
            email.map_or(Ok(()), |_| queue(db, &Reminder::to_confirm(account, &name)))
        })
        .await
    }

    /// Tells whether the account has a confirmed address.
    pub async fn switch_mail(&self, account: u64, on: bool) -> Result<bool, StoreError> {
        self.write(move |db| {
            if !on {
                withdraw_reminders(db, account)?;
            }
            Ok(db.execute(
                "UPDATE accounts SET mail = ? WHERE id = ? AND email_confirmed",
                params![on, account],
            )? == 1)
        })
        .await
    }

    /// Tells whether the key is known. An address that was never confirmed is someone else's, and is forgotten.
    pub async fn stop_mail(&self, key: String) -> Result<bool, StoreError> {
        self.write(move |db| {
            let stop = "UPDATE accounts SET mail = 0, email = iif(email_confirmed, email, NULL) WHERE mail_key = ? RETURNING id";
            let Some(account) = db.query_row(stop, [key], |row| row.get(0)).optional()? else { return Ok(false) };
            db.execute("DELETE FROM links WHERE account = ? AND kind = 'confirm'", [account])?;
            withdraw_reminders(db, account).map(|()| true)
        })
        .await
    }

    /// Mails a link to each open account with this name or confirmed address.
    pub async fn ask_for_reset(&self, who: String) -> Result<(), StoreError> {
        self.write_to_outbox(move |db| {
            let named = find_account(db, &Name::typed(&who))?.map(|account| account.id);
            let mut select = db.prepare_cached(
                "SELECT id, name FROM accounts WHERE (id = ? OR email = ?) AND email_confirmed AND state = 'open' LIMIT 5",
            )?;
            for found in select.query_map(params![named, who], |row| <(u64, String)>::try_from(row))? {
                let (account, name) = found?;
                db.execute("DELETE FROM outbox WHERE account = ? AND kind = 'reset'", [account])?;
                queue(db, &Reminder::to_reset(account, &name))?;
            }
            Ok(())
        })
        .await
    }

    /// Makes the link of a mail that is about to leave. Tells whether that mail is still wanted.
    pub async fn add_link(&self, mail: u64, token: TokenHash, life: u64) -> Result<bool, StoreError> {
        self.write(move |db| {
            db.execute("DELETE FROM links WHERE expires <= ?", [wall_clock()])?;
            let add = "INSERT INTO links SELECT ?, account, kind, ? FROM outbox WHERE id = ?";
            Ok(db.execute(add, params![token.0, wall_clock() + life, mail])? == 1)
        })
        .await
    }

    /// Tells whether the link was good.
    pub async fn confirm_email(&self, token: TokenHash) -> Result<bool, StoreError> {
        self.write(move |db| {
            let Some(account) = account_of_link(db, token, Kind::Confirm)? else { return Ok(false) };
            db.execute("DELETE FROM links WHERE account = ?", [account])?;
            db.execute("UPDATE accounts SET email_confirmed = 1, mail = 1 WHERE id = ?", [account])
                .map(|_| true)
        })
        .await
    }

    pub async fn is_reset_link(&self, token: TokenHash) -> Result<bool, StoreError> {
        self.look_up(move |db| Ok(account_of_link(db, token, Kind::Reset)?.is_some())).await
    }

    /// Gives the account, if the link was good.
    pub async fn reset_password(&self, token: TokenHash, hash: String) -> Result<Option<u64>, StoreError> {
        self.write(move |db| {
            let account = account_of_link(db, token, Kind::Reset)?;
            account.map(|account| set_password(db, account, &hash, None).map(|()| account)).transpose()
        })
        .await
    }
}

fn withdraw_reminders(db: &Connection, account: u64) -> rusqlite::Result<()> {
    db.execute("DELETE FROM outbox WHERE account = ? AND channel = 'mail' AND kind != 'reset'", [account])
        .map(drop)
}

fn account_of_link(db: &Connection, token: TokenHash, kind: Kind) -> rusqlite::Result<Option<u64>> {
    let mut select =
        db.prepare_cached("SELECT account FROM links WHERE token_hash = ? AND kind = ? AND expires > ?")?;
    select.query_row(params![token.0, word(kind), wall_clock()], |row| row.get(0)).optional()
}
