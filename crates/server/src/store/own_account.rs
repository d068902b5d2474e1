//! What only an account's owner sees of it: its settings, its vacations and its export.

use avalanche_app::{club::OwnAccount, live::DAY_MS};
use rusqlite::{Connection, params};
use serde_json::{Map, Value};

use super::{Store, StoreError, unreadable};
use crate::{
    account::{Session, shown},
    error::{ApiError, ApiResult},
    limits,
    queue::Asker,
    time::wall_clock,
};

/// Each gives a JSON object for every row that is the account's. Its games are exported apart, as PGN.
const EXPORTS: [(&str, &str); 11] = [
    ("account", "json_object('name', name, 'bot', bot, 'created', created, 'email', email, 'mail', mail,
         'rating', rating, 'deviation', deviation, 'volatility', volatility) FROM accounts WHERE id = ?"),
    ("sessions", "json_object('agent', agent, 'created', created, 'used', used, 'push', push_endpoint)
         FROM sessions WHERE account = ?"),
    ("results", "json_object('game', game, 'ended', ended, 'points', points, 'rating_before', rating_before,
         'rating_after', rating_after) FROM results WHERE account = ? ORDER BY id"),
    ("challenges", "json_object('to', (SELECT name FROM accounts WHERE id = target), 'terms', json(terms),
         'created', created) FROM challenges WHERE maker = ?"),
    ("tournaments", "json_object('id', id, 'name', regulations ->> 'name', 'state', state, 'organiser', organiser IS ?1)
         FROM tournaments LEFT JOIN entrants ON tournament = id AND account = ?1 WHERE ?1 IN (organiser, account)"),
    ("publications", "json_object('id', publications.id, 'record', record)
         FROM accounts JOIN entries USING (visitor) JOIN publications ON record = entries.id WHERE accounts.id = ?"),
    ("vacations", "json_object('began', began, 'days', days) FROM vacations WHERE account = ?"),
    ("blocks", "json_object('name', name) FROM blocks JOIN accounts ON id = blocked WHERE account = ?"),
    ("reports", "json_object('of', name, 'text', text, 'created', reports.created)
         FROM reports JOIN accounts ON accounts.id = reported WHERE account = ?"),
    ("messages", "json_object('game', game, 'text', text, 'sent', sent)
         FROM accounts JOIN entries USING (visitor) JOIN messages ON game = entries.id AND messages.color = entries.color
         WHERE accounts.id = ?"),
    ("puzzles", "json_object('id', puzzle, 'outcome', outcome, 'change', change)
         FROM accounts JOIN puzzle_results USING (visitor) WHERE id = ? ORDER BY number"),
];

impl Store {
    pub async fn own_account(&self, Session { id, account, .. }: Session) -> Result<OwnAccount, StoreError> {
        let vacation_until = self.on_the_calendar(account.away_until);
        self.look_up(move |db| {
            let (email, email_confirmed, mail, push) = db
                .prepare_cached(
                    "SELECT email, email_confirmed, mail,
                         EXISTS (SELECT 1 FROM sessions WHERE id = ? AND push_endpoint IS NOT NULL)
                     FROM accounts WHERE id = ?",
                )?
                .query_row([id, account.id], |row| row.try_into())?;
            let mut blocks = db.prepare_cached(
                "SELECT name FROM blocks JOIN accounts ON id = blocked WHERE account = ? AND state != 'deleted' ORDER BY folded",
            )?;
            Ok(OwnAccount {
                name: account.name,
                rating: shown(account.rating),
                email,
                email_confirmed,
                mail,
                push,
                vacation_until,
                vacation_days_left: days_left(db, account.id)?,
                blocked: blocks.query_map([account.id], |row| row.get(0))?.collect::<Result<_, _>>()?,
            })
        })
        .await
    }

    /// An uptime that is still to come, in milliseconds since 1970.
    pub fn on_the_calendar(&self, uptime: u64) -> Option<u64> {
        uptime.checked_sub(self.uptime.now()).filter(|&left| left > 0).map(|left| wall_clock() + left)
    }

    /// Begins a vacation, or with no days ends one and gives back its whole days. Tells whether anything has changed, and so
    /// whether the account's games must be settled.
    pub async fn set_vacation(&self, account: u64, days: u32) -> ApiResult<bool> {
        let now = self.uptime.now();
        self.write_to_outbox(move |db| {
            let until: u64 = db.query_row("SELECT away_until FROM accounts WHERE id = ?", [account], |row| row.get(0))?;
            let (is_away, left) = (until > now, days_left(db, account)?);
            match days {
                0 if !is_away => return Ok(Ok(false)),
                0 => db.execute(
                    "UPDATE vacations SET days = max(1, days - ?) WHERE rowid = (SELECT max(rowid) FROM vacations WHERE account = ?)",
                    [(until - now) / DAY_MS, account],
                )?,
                _ if is_away => return Ok(Err(ApiError::conflict("you are on vacation already"))),
                _ if days > left => return Ok(Err(ApiError::conflict(format!("your days of vacation left are {left}")))),
                _ => db.execute("INSERT INTO vacations VALUES (?, ?, ?)", params![account, wall_clock(), days])?,
            };
            let until = now + u64::from(days) * DAY_MS;
            db.execute("UPDATE outbox SET due = ? WHERE account = ? AND kind = 'turn' AND channel IS NULL", [until, account])?;
            db.execute("UPDATE accounts SET away_until = ?, unsettled = 1 WHERE id = ?", [until, account]).map(|_| Ok(true))
        })
        .await?
    }

    /// The text of a JSON object.
    pub async fn export_account(&self, asker: Asker, account: u64) -> Result<String, StoreError> {
        self.search(asker, move |db| {
            let mut all = Map::new();
            for (name, query) in EXPORTS {
                let object =
                    |row: &rusqlite::Row| serde_json::from_str(&row.get::<_, String>(0)?).map_err(unreadable);
                let mut rows: Vec<Value> = db
                    .prepare(&format!("SELECT {query}"))?
                    .query_map([account], object)?
                    .collect::<Result<_, _>>()?;
                all.insert(name.into(), if name == "account" { rows.pop().into() } else { rows.into() });
            }
            Ok(Value::Object(all).to_string())
        })
        .await
    }
}

fn days_left(db: &Connection, account: u64) -> rusqlite::Result<u32> {
    let mut select =
        db.prepare_cached("SELECT coalesce(sum(days), 0) FROM vacations WHERE account = ? AND began > ?")?;
    let taken = select.query_row([account, wall_clock().saturating_sub(365 * DAY_MS)], |row| row.get(0))?;
    Ok(limits::VACATION_DAYS_A_YEAR.saturating_sub(taken))
}
