//! The rows of each visitor's list of games.

use std::sync::atomic::{AtomicU64, Ordering};

use avalanche_app::{
    archive::{EntryKind, GameSummary},
    live::Status,
    view::{Side, result_text},
};
use avalanche_records::{Record, Tags};
use avalanche_rules::Position;
use rusqlite::{Connection, Row, params};

use super::{from_word, own_tags::OwnTags, word};
use crate::{hosted::HostedGame, secret::Visitor, time::wall_clock};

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
    /// `None` keeps the one that the entry has.
    heading: Option<Heading>,
}

/// The tags that the list shows.
pub(super) struct Heading {
    white: String,
    black: String,
    event: String,
    date: String,
}

impl Heading {
    pub(super) fn of(tags: &Tags) -> Heading {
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
            heading: Some(Heading::of(record.tags())),
        }
    }
}

/// Brings a game's entry up to date in the list of each visitor who holds a seat. Its heading changes only
/// with who plays, and most turns need not read it.
pub(super) fn list_game(db: &Connection, game: &HostedGame, has_new_holders: bool) -> rusqlite::Result<()> {
    let live = &game.live;
    for holder in game.holders.iter().filter(|&holder| game.holder(holder.key.visitor) == Some(holder)) {
        let (visitor, color) = (holder.key.visitor, (!live.policy.one_screen).then_some(holder.color));
        let heading = || OwnTags::read(db, visitor, &live.id)?.over(live).map(|tags| Heading::of(&tags));
        let listing = Listing {
            kind: EntryKind::Played(live.opponent()),
            status: live.status(),
            color: color.map(Side::from),
            your_turn: live.status() == Status::Playing && color == Some(live.side_to_move()),
            position: *live.game.position(),
            result: result_text(live.result()),
            plies: live.game.turns().len(),
            heading: has_new_holders.then(heading).transpose()?,
        };
        write_entry(db, &live.id, visitor, &listing)?;
    }
    Ok(())
}

pub(super) fn write_entry(
    db: &Connection,
    id: &str,
    visitor: Visitor,
    listing: &Listing,
) -> rusqlite::Result<()> {
    db.prepare_cached(
        "INSERT INTO entries (id, visitor, rank, kind, status, color, variant, result, plies, fen,
                              white, black, players, event, date)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, '', '', '', '', '')
         ON CONFLICT DO UPDATE SET
             rank = ?3, status = ?5, color = ?6, variant = ?7, result = ?8, plies = ?9, fen = ?10",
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
    ])?;
    listing.heading.as_ref().map_or(Ok(()), |heading| write_heading(db, id, visitor, heading))
}

/// The entry keeps its place in the list.
pub(super) fn write_heading(
    db: &Connection,
    id: &str,
    visitor: Visitor,
    heading: &Heading,
) -> rusqlite::Result<()> {
    db.prepare_cached(
        "UPDATE entries SET white = ?, black = ?, players = ?, event = ?, date = ? WHERE id = ? AND visitor = ?",
    )?
    .execute(params![heading.white, heading.black, heading.players(), heading.event, heading.date, id, visitor.0])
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
