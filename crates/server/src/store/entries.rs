//! The rows of each visitor's list of games.

use std::sync::atomic::{AtomicU64, Ordering};

use avalanche_records::{Record, Tags};
use avalanche_rules::Position;
use rusqlite::{Connection, Row, params};

use super::{from_word, own_tags::OwnTags, word};
use crate::{
    api::{EntryKind, GameSummary, Opponent, Side, Status},
    secret::Visitor,
    table::Table,
    time::wall_clock,
    view::result_text,
};

const YOUR_TURN: u64 = 1 << 62;

/// The columns of an entry that describe its game.
pub(super) struct Listing {
    kind: EntryKind,
    status: Status,
    color: Option<Side>,
    your_turn: bool,
    position: Position,
    result: &'static str,
    plies: usize,
    heading: Heading,
}

/// The tags that the list shows.
struct Heading {
    white: String,
    black: String,
    event: String,
    date: String,
}

impl Heading {
    fn of(tags: &Tags) -> Heading {
        let tag = |name| tags.get(name).unwrap_or_default().chars().take(255).collect();
        Heading { white: tag("White"), black: tag("Black"), event: tag("Event"), date: tag("Date") }
    }

    fn players(&self) -> String {
        format!("{}\n{}", searchable(&self.white), searchable(&self.black))
    }
}

/// A name without its case and accents, and in Latin letters.
pub(super) fn searchable(name: &str) -> String {
    // Lowered first, because some capitals are spelt unlike their small letters.
    deunicode::deunicode(&name.to_lowercase()).to_ascii_lowercase()
}

impl Listing {
    pub(super) fn of(record: &Record) -> Listing {
        Listing {
            kind: EntryKind::Record,
            status: Status::Over,
            color: None,
            your_turn: false,
            position: *record[record.end()].position(),
            result: result_text(record.result()),
            plies: record.main_line().filter(|&node| record[node].turn().is_some()).count(),
            heading: Heading::of(record.tags()),
        }
    }
}

/// Brings a table's entry up to date in the list of each visitor who holds a seat.
pub(super) fn list_table(db: &Connection, table: &Table) -> rusqlite::Result<()> {
    for holder in table.holders.iter().filter(|&holder| table.holder(holder.key.visitor) == Some(holder)) {
        let color = (table.opponent != Opponent::Oneself).then_some(holder.color);
        let listing = Listing {
            kind: table.opponent.into(),
            status: table.status(),
            color: color.map(Side::from),
            your_turn: table.status() == Status::Playing && color == Some(table.side_to_move()),
            position: *table.game.position(),
            result: result_text(table.result()),
            plies: table.game.turns().len(),
            heading: Heading::of(&OwnTags::read(db, holder.key.visitor, &table.id)?.over(table)?),
        };
        write_entry(db, &table.id, holder.key.visitor, &listing)?;
    }
    Ok(())
}

pub(super) fn write_entry(
    db: &Connection,
    id: &str,
    visitor: Visitor,
    listing: &Listing,
) -> rusqlite::Result<()> {
    let heading = &listing.heading;
    db.prepare_cached(
        "INSERT INTO entries (id, visitor, rank, kind, status, color, variant, result, plies, fen,
                              white, black, players, event, date)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
         ON CONFLICT DO UPDATE SET
             rank = ?3, status = ?5, color = ?6, variant = ?7, result = ?8, plies = ?9, fen = ?10,
             white = ?11, black = ?12, players = ?13, event = ?14, date = ?15",
    )?
    .execute(params![
        id,
        visitor.0,
        unique_microseconds() + if listing.your_turn { YOUR_TURN } else { 0 },
        word(listing.kind),
        word(listing.status),
        word(listing.color),
        listing.position.variant().to_string(),
        listing.result,
        listing.plies,
        listing.position.fen(),
        heading.white,
        heading.black,
        heading.players(),
        heading.event,
        heading.date,
    ])
    .map(drop)
}

/// Shows these tags in an entry, which keeps its place in the list.
pub(super) fn write_heading(
    db: &Connection,
    id: &str,
    visitor: Visitor,
    tags: &Tags,
) -> rusqlite::Result<()> {
    let heading = Heading::of(tags);
    db.execute(
        "UPDATE entries SET white = ?, black = ?, players = ?, event = ?, date = ? WHERE id = ? AND visitor = ?",
        params![heading.white, heading.black, heading.players(), heading.event, heading.date, id, visitor.0],
    )
    .map(drop)
}

/// No two entries share a rank, so a rank can mark where a page ends.
fn unique_microseconds() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_max(wall_clock() * 1000, Ordering::Relaxed);
    NEXT.fetch_add(1, Ordering::Relaxed)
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
        plies: row.get("plies")?,
        fen: row.get("fen")?,
        updated: rank % YOUR_TURN / 1000,
    };
    Ok((rank, summary))
}
