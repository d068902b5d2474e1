//! The rows of each visitor's list of games.

use std::sync::atomic::{AtomicU64, Ordering};

use avalanche_app::archive::{GameSummary, searchable};
use avalanche_records::Tags;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{from_word, own_tags, word};
use crate::{hosted::HostedGame, secret::Visitor, time::wall_clock};

const YOUR_TURN: u64 = 1 << 62;

/// Brings a game's entry up to date in the list of each visitor who holds a seat. Its heading changes only
/// with who plays, and most turns need not read it.
pub(super) fn list_game(db: &Connection, game: &HostedGame, has_new_holders: bool) -> rusqlite::Result<()> {
    let live = &game.live;
    for holder in game.holders.iter().filter(|&holder| game.holder(holder.key.visitor) == Some(holder)) {
        let visitor = holder.key.visitor;
        let tags = if has_new_holders { own_tags::seen_by(db, visitor, live)? } else { Tags::default() };
        let summary = GameSummary::of_live(live, holder.color, &tags, wall_clock());
        write_entry(db, visitor, &summary)?;
        if has_new_holders {
            write_heading(db, visitor, &summary)?;
        }
    }
    Ok(())
}

/// Where a seat has passed from a browser to its account, the entry goes along. Tells whether one has.
pub(super) fn hand_over(db: &Connection, before: &HostedGame, game: &HostedGame) -> rusqlite::Result<bool> {
    let keys = before.holders.iter().zip(&game.holders).map(|(old, new)| (old.key, new.key));
    let mut passed = keys.filter(|(old, new)| old.token_hash == new.token_hash && old.visitor != new.visitor);
    let Some((old, new)) = passed.next() else { return Ok(false) };
    let values = params![game.live.id, old.visitor.0, new.visitor.0];
    // If the account lists the game already, it keeps whichever entry has tags of its own.
    db.prepare_cached("DELETE FROM entries WHERE id = ?1 AND visitor = ?3 AND own_tags IS NULL")?
        .execute(values)?;
    db.prepare_cached("UPDATE OR IGNORE entries SET visitor = ?3 WHERE id = ?1 AND visitor = ?2")?
        .execute(values)?;
    Ok(true)
}

/// Writes all but the heading.
pub(super) fn write_entry(db: &Connection, visitor: Visitor, game: &GameSummary) -> rusqlite::Result<()> {
    db.prepare_cached(
        "INSERT INTO entries (id, visitor, rank, kind, status, color, variant, result, plies, fen,
                              white, black, players, event, date)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, '', '', '', '', '')
         ON CONFLICT DO UPDATE SET
             rank = ?3, status = ?5, color = ?6, variant = ?7, result = ?8, plies = ?9, fen = ?10",
    )?
    .execute(params![
        game.id,
        visitor.0,
        unique_microseconds(game.updated) + if game.your_turn { YOUR_TURN } else { 0 },
        word(game.kind),
        word(game.status),
        word(game.color),
        game.variant,
        game.result,
        game.plies,
        game.fen,
    ])
    .map(drop)
}

/// Writes the tags that the list shows. The entry keeps its place there.
pub(super) fn write_heading(db: &Connection, visitor: Visitor, game: &GameSummary) -> rusqlite::Result<()> {
    let players = format!("{}\n{}", searchable(&game.white), searchable(&game.black));
    db.prepare_cached(
        "UPDATE entries SET white = ?, black = ?, players = ?, event = ?, date = ? WHERE id = ? AND visitor = ?",
    )?
    .execute(params![game.white, game.black, players, game.event, game.date, game.id, visitor.0])
    .map(drop)
}

/// No two entries share a rank, so a rank can mark where a page ends.
fn unique_microseconds(now: u64) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_max(now * 1000, Ordering::Relaxed);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Adds what the list takes from the game or the record itself.
pub(super) fn with_game(db: &Connection, game: GameSummary, now: u64) -> rusqlite::Result<GameSummary> {
    let mut select =
        db.prepare_cached("SELECT rated, rated OR tournament IS NOT NULL, deadline FROM games WHERE id = ?")?;
    let (rated, kept, deadline): (bool, bool, Option<u64>) =
        select.query_row([&game.id], |row| row.try_into()).optional()?.unwrap_or_default();
    let published = db.prepare_cached("SELECT 1 FROM publications WHERE record = ?")?.exists([&game.id])?;
    Ok(GameSummary {
        published,
        rated,
        kept,
        time_left: deadline.map(|deadline| deadline.saturating_sub(now)),
        ..game
    })
}

pub(super) fn summary(row: &Row) -> rusqlite::Result<(u64, GameSummary)> {
    let rank: u64 = row.get("rank")?;
    let summary = GameSummary {
        id: row.get("id")?,
        kind: from_word(row.get("kind")?)?,
        white: row.get("white")?,
        black: row.get("black")?,
        event: row.get("event")?,
        date: row.get("date")?,
        variant: row.get("variant")?,
        result: row.get("result")?,
        status: from_word(row.get("status")?)?,
        color: from_word(row.get("color")?)?,
        your_turn: rank >= YOUR_TURN,
        rated: false,
        kept: false,
        published: false,
        time_left: None,
        plies: row.get("plies")?,
        fen: row.get("fen")?,
        updated: rank % YOUR_TURN / 1000,
    };
    Ok((rank, summary))
}
