//! A tournament's rows.

use avalanche_app::{
    live::ShownRating,
    tournament::{Entrant, Tournament},
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{accounts::read_account, from_json, from_word, json, pairings, word};
use crate::{account::AccountState, time::wall_clock};

pub(super) fn read(db: &Connection, id: &str) -> rusqlite::Result<Option<Tournament>> {
    let mut select = db.prepare_cached(
        "SELECT *, (SELECT name FROM accounts WHERE id = organiser AND state != 'deleted') AS name
         FROM tournaments WHERE id = ?",
    )?;
    let whole = |row: &Row| {
        Ok(Tournament {
            id: id.into(),
            organiser: row.get::<_, Option<_>>("organiser")?.zip(row.get("name")?),
            regulations: from_json(row.get("regulations")?)?,
            status: from_word(row.get("status")?)?,
            created: row.get("created")?,
            remark: row.get("remark")?,
            seed: row.get("seed")?,
            entrants: read_entrants(db, id)?,
            pairings: pairings::read(db, id)?,
            rulings: pairings::rulings(db, id)?,
            revision: row.get("revision")?,
        })
    };
    select.query_row([id], whole).optional()
}

fn read_entrants(db: &Connection, id: &str) -> rusqlite::Result<Vec<Entrant>> {
    let entrant = |row: &Row| {
        let account = row.get::<_, Option<u64>>("account")?.map(|id| read_account(db, id)).transpose()?;
        Ok(Entrant {
            member: account
                .filter(|account| account.state != AccountState::Deleted)
                .map(|account| account.member()),
            rating: ShownRating { value: row.get("rating")?, provisional: row.get("provisional")? },
            state: from_word(row.get("state")?)?,
        })
    };
    db.prepare_cached("SELECT * FROM entrants WHERE tournament = ? ORDER BY number")?
        .query_map([id], entrant)?
        .collect()
}

/// Writes what differs from `before`, but for new games, which must be stored already.
pub(super) fn write(db: &Connection, before: Option<&Tournament>, now: &Tournament) -> rusqlite::Result<()> {
    let Tournament { id, organiser, regulations, status, created, remark, seed, revision, .. } = now;
    db.prepare_cached(
        "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL)
         ON CONFLICT DO UPDATE SET regulations = ?3, status = ?4, remark = ?7, revision = ?8, changed = ?9",
    )?
    .execute(params![
        id,
        organiser.as_ref().map(|(id, _)| id),
        json(regulations),
        word(status),
        created,
        seed,
        remark,
        revision,
        wall_clock()
    ])?;
    if before.is_none_or(|before| before.entrants != now.entrants) {
        db.prepare_cached("DELETE FROM entrants WHERE tournament = ?")?.execute([id])?;
        let mut insert = db.prepare_cached("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?)")?;
        for (number, entrant @ Entrant { rating, state, .. }) in now.entrants.iter().enumerate() {
            insert.execute(params![
                id,
                number,
                entrant.account(),
                rating.value,
                rating.provisional,
                word(state)
            ])?;
        }
    }
    pairings::write(db, id, before.map_or(&[], |before| &before.pairings), &now.pairings)?;
    let known = before.map_or(0, |before| before.rulings.len());
    now.rulings[known..].iter().try_for_each(|past| pairings::add_ruling(db, id, past))
}
