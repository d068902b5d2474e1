//! The outbox. A reminder is written in the transaction of what it tells of, and leaves once it has been delivered.

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use tokio::sync::watch;

use super::{Store, StoreError, from_word, sessions::Subscription, word};
use crate::{
    reminder::{Reminder, Reminders},
    time::wall_clock,
};

/// An account has one message under way on a channel, so that one whose address hangs holds up no other.
const WAITING: &str = "FROM outbox WHERE channel IS ?1
    AND account NOT IN (SELECT account FROM outbox WHERE sending AND channel IS ?1)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    Mail,
    Push,
}

/// A reminder on its way by one channel.
#[derive(Clone, Debug)]
pub struct Outgoing {
    pub id: u64,
    pub reminder: Reminder,
    pub created: u64,
    pub attempts: u32,
    pub name: String,
    /// The address, and the key of the link that stops its mail.
    pub mail: Option<(String, String)>,
    /// The session, and its subscription.
    pub push: Option<(u64, Subscription)>,
}

impl Store {
    /// Changes whenever the outbox may have something new.
    pub fn watch_outbox(&self) -> watch::Receiver<()> {
        self.outbox_bell.subscribe()
    }

    pub(super) async fn write_to_outbox<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        // A task of its own, because the write goes on if the client hangs up.
        let (writing, bell) = (self.write(work), self.outbox_bell.clone());
        let ringing = tokio::spawn(async move { writing.await.inspect(|_| bell.send_replace(())) });
        ringing.await.unwrap_or(Err(StoreError::Stopping))
    }

    /// When the next one on this channel, or else on none yet, is due.
    pub async fn next_due(&self, channel: Option<Channel>) -> Result<Option<u64>, StoreError> {
        let next = format!("SELECT (SELECT due {WAITING} ORDER BY due LIMIT 1)");
        self.look_up(move |db| db.prepare_cached(&next)?.query_row([word(channel)], |row| row.get(0))).await
    }

    /// Puts each reminder that is due on every channel by which its account can now be reached.
    pub async fn fan_out(&self, sends_mail: bool) -> Result<(), StoreError> {
        let now = self.uptime.now();
        self.write_to_outbox(move |db| {
            db.prepare_cached(
                "WITH ripe AS (SELECT * FROM outbox WHERE channel IS NULL AND due <= ?1)
                 INSERT INTO outbox (account, channel, session, kind, topic, title, text, path, created, due)
                 SELECT account, 'mail', NULL, kind, topic, title, text, path, ripe.created, due
                     FROM ripe JOIN accounts ON accounts.id = account WHERE ?2 AND mail AND kind != 'call'
                 UNION ALL
                 SELECT account, 'push', sessions.id, kind, topic, title, text, path, ripe.created, due
                     FROM ripe JOIN sessions USING (account) WHERE push_endpoint IS NOT NULL",
            )?
            .execute(params![now, sends_mail])?;
            db.prepare_cached("DELETE FROM outbox WHERE channel IS NULL AND due <= ?")?
                .execute([now])
                .map(drop)
        })
        .await
    }

    /// Marks the next one that is due as under way.
    pub async fn claim(&self, channel: Channel) -> Result<Option<Outgoing>, StoreError> {
        let now = self.uptime.now();
        self.write(move |db| {
            let claim = format!(
                "UPDATE outbox SET sending = 1 WHERE id = (SELECT id {WAITING} AND due <= ?2 ORDER BY due LIMIT 1) RETURNING id"
            );
            let id: Option<u64> = db.prepare_cached(&claim)?.query_row(params![word(channel), now], |row| row.get(0)).optional()?;
            db.prepare_cached(
                "SELECT outbox.*, name, email, mail_key, push_endpoint, push_key, push_auth FROM outbox
                     JOIN accounts ON accounts.id = outbox.account LEFT JOIN sessions ON sessions.id = session
                 WHERE outbox.id = ?",
            )?
            .query_row([id], outgoing_of_row)
            .optional()
        })
        .await
    }

    /// At a start, nothing is under way.
    pub async fn release_claims(&self, channel: Channel) -> Result<(), StoreError> {
        let release = "UPDATE outbox SET sending = 0 WHERE sending AND channel = ?";
        self.write(move |db| db.execute(release, [word(channel)]).map(drop)).await
    }

    /// Removes it, or puts it off until `due` with so many `attempts` behind it.
    pub async fn after_attempt(&self, id: u64, again: Option<(u64, u32)>) -> Result<(), StoreError> {
        self.write_to_outbox(move |db| match again {
            None => db.execute("DELETE FROM outbox WHERE id = ?", [id]).map(drop),
            Some((due, attempts)) => db
                .execute(
                    "UPDATE outbox SET due = ?, attempts = ?, sending = 0 WHERE id = ?",
                    params![due, attempts, id],
                )
                .map(drop),
        })
        .await
    }
}

pub(super) fn queue(db: &Connection, reminder: &Reminder) -> rusqlite::Result<()> {
    let Reminder { account, kind, topic, title, text, path, due } = reminder;
    let channel = word(kind.link_life().map(|_| Channel::Mail));
    db.prepare_cached(
        "INSERT INTO outbox (account, channel, kind, topic, title, text, path, created, due)
         SELECT id, ?, ?, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ? AND state = 'open'",
    )?
    .execute(params![channel, word(kind), topic, title, text, path, wall_clock(), due, account])
    .map(drop)
}

pub(super) fn replace(db: &Connection, game: &str, reminders: &Reminders) -> rusqlite::Result<()> {
    for kind in reminders.withdrawn {
        db.prepare_cached("DELETE FROM outbox WHERE topic = ? AND kind = ?")?
            .execute(params![game, word(kind)])?;
    }
    reminders.new.iter().try_for_each(|reminder| queue(db, reminder))
}

fn outgoing_of_row(row: &Row) -> rusqlite::Result<Outgoing> {
    let subscription = |endpoint| -> rusqlite::Result<_> {
        Ok((
            row.get("session")?,
            Subscription { endpoint, key: row.get("push_key")?, auth: row.get("push_auth")? },
        ))
    };
    Ok(Outgoing {
        id: row.get("id")?,
        reminder: Reminder {
            account: row.get("account")?,
            kind: from_word(row.get("kind")?)?,
            topic: row.get("topic")?,
            title: row.get("title")?,
            text: row.get("text")?,
            path: row.get("path")?,
            due: row.get("due")?,
        },
        created: row.get("created")?,
        attempts: row.get("attempts")?,
        name: row.get("name")?,
        mail: row.get::<_, Option<_>>("email")?.zip(row.get("mail_key")?),
        push: row.get::<_, Option<_>>("push_endpoint")?.map(subscription).transpose()?,
    })
}
