//! A tournament's pairings and rulings, and what a change to one of its games does to them.

use avalanche_app::{
    live::{InTournament, LiveGame, Ruling},
    tournament::{Pairing, PastRuling, Score},
};
use rusqlite::{Connection, Row, params};

use super::{from_json, json};
use crate::time::wall_clock;

pub(super) fn read(db: &Connection, tournament: &str) -> rusqlite::Result<Vec<Pairing>> {
    let pairing = |row: &Row| {
        let (round, leg, white, black, game, score): (_, _, _, _, _, Option<String>) = row.try_into()?;
        Ok(Pairing { round, leg, white, black, game, score: score.map(from_json).transpose()? })
    };
    db.prepare_cached(
        "SELECT round, leg, white, black, game, score FROM pairings WHERE tournament = ? ORDER BY number",
    )?
    .query_map([tournament], pairing)?
    .collect()
}

pub(super) fn write(
    db: &Connection,
    tournament: &str,
    before: &[Pairing],
    now: &[Pairing],
) -> rusqlite::Result<()> {
    let mut write = db.prepare_cached(
        "INSERT INTO pairings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
         ON CONFLICT (tournament, number) DO UPDATE SET game = ?7, score = ?8",
    )?;
    for (number, pairing) in
        now.iter().enumerate().filter(|&(number, pairing)| before.get(number) != Some(pairing))
    {
        let Pairing { round, leg, white, black, game, score } = pairing;
        write.execute(params![tournament, number, round, leg, white, black, game, score.map(json)])?;
    }
    Ok(())
}

/// A result or a ruling reaches the tournament in the game's own transaction.
pub(super) fn follow_game(db: &Connection, before: &LiveGame, live: &LiveGame) -> rusqlite::Result<()> {
    let new_rulings = &live.rulings()[before.rulings().len()..];
    let has_news = before.is_over() != live.is_over() || !new_rulings.is_empty();
    let Some(InTournament { id, .. }) = live.tournament.as_ref().filter(|_| has_news) else { return Ok(()) };
    for ruling in new_rulings {
        add_ruling(
            db,
            id,
            &PastRuling { ruling: ruling.clone(), game: Some(live.id.clone()), player: None },
        )?;
    }
    // A result that replaces another holds up no round.
    db.prepare_cached(
        "UPDATE pairings SET score = json_set(?1, '$.ended', coalesce(score ->> 'ended', ?1 ->> 'ended')) WHERE game = ?2",
    )?
    .execute(params![Score::of(live, wall_clock()).map(json), live.id])?;
    db.prepare_cached("UPDATE tournaments SET revision = revision + 1, attend_at = 0 WHERE id = ?")?
        .execute([id])
        .map(drop)
}

/// From a row of `games`, and so without its rulings.
pub(super) fn in_tournament(id: String, row: &Row) -> rusqlite::Result<InTournament> {
    let (name, round, leg, opening) =
        (row.get("event")?, row.get("round")?, row.get("leg")?, row.get("opening")?);
    Ok(InTournament { id, name, round, leg, opening, rulings: Vec::new() })
}

pub(super) fn add_ruling(db: &Connection, tournament: &str, past: &PastRuling) -> rusqlite::Result<()> {
    let (Ruling { decision, reason, time }, account) = (&past.ruling, past.player.as_ref().map(|(id, _)| id));
    db.prepare_cached("INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?, ?)")?
        .execute(params![tournament, past.game, account, json(decision), reason, time])
        .map(drop)
}

pub(super) fn rulings(db: &Connection, tournament: &str) -> rusqlite::Result<Vec<PastRuling>> {
    let past = |row: &Row| {
        let player = row.get::<_, Option<_>>("account")?.zip(row.get("name")?);
        Ok(PastRuling { ruling: ruling_of_row(row)?, game: row.get("game")?, player })
    };
    db.prepare_cached(
        "SELECT *, (SELECT name FROM accounts WHERE id = account AND state != 'deleted') AS name
         FROM rulings WHERE tournament = ? ORDER BY id",
    )?
    .query_map([tournament], past)?
    .collect()
}

pub(super) fn rulings_on(db: &Connection, tournament: &str, game: &str) -> rusqlite::Result<Vec<Ruling>> {
    db.prepare_cached("SELECT * FROM rulings WHERE tournament = ? AND game = ? ORDER BY id")?
        .query_map([tournament, game], ruling_of_row)?
        .collect()
}

fn ruling_of_row(row: &Row) -> rusqlite::Result<Ruling> {
    Ok(Ruling {
        decision: from_json(row.get("decision")?)?,
        reason: row.get("reason")?,
        time: row.get("created")?,
    })
}
