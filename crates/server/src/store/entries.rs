//! Each visitor's list of games, and the records among them.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    vec,
};

use avalanche_records::{Record, Tags};
use avalanche_rules::Position;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, StoreError, from_word, games::read_table, unreadable, word};
use crate::{
    api::{EntryKind, GameSummary, Opponent, Side, Status},
    secret::Visitor,
    table::Table,
    time::{date_of, wall_clock},
    view::{record_of, result_text},
};

const YOUR_TURN: u64 = 1 << 62;
/// Import and export go in small pieces, so that a turn never waits long behind them.
pub const GAMES_A_PIECE: usize = 100;
pub const BYTES_A_PIECE: usize = 256 << 10;

/// What to list.
pub struct Filter {
    pub player: Option<String>,
    pub variant: Option<String>,
    pub result: Option<String>,
    pub below_rank: u64,
    pub most: usize,
}

/// A game of a visitor's list, with their own tags.
pub struct Entry {
    pub kind: EntryKind,
    pub record: Record,
}

/// A record made ready for the writer, which should have nothing to do but write.
pub struct NewRecord {
    pub id: String,
    pgn: String,
    listing: Listing,
}

/// The columns of an entry that describe its game.
struct Listing {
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
fn searchable(name: &str) -> String {
    // Lowered first, because some capitals are spelt unlike their small letters.
    deunicode::deunicode(&name.to_lowercase()).to_ascii_lowercase()
}

impl NewRecord {
    pub fn new(id: String, record: &Record) -> NewRecord {
        let listing = Listing {
            kind: EntryKind::Record,
            status: Status::Over,
            color: None,
            your_turn: false,
            position: *record[record.end()].position(),
            result: result_text(record.result()),
            plies: record.main_line().filter(|&node| record[node].turn().is_some()).count(),
            heading: Heading::of(record.tags()),
        };
        NewRecord { id, pgn: record.to_string(), listing }
    }

    pub fn bytes(&self) -> usize {
        self.pgn.len()
    }
}

impl Store {
    /// A page of a visitor's list, each game with its rank.
    pub async fn list(
        &self,
        visitor: Visitor,
        filter: Filter,
    ) -> Result<Vec<(u64, GameSummary)>, StoreError> {
        let is_search = filter.player.is_some() || filter.variant.is_some() || filter.result.is_some();
        self.read(if is_search { &self.searches } else { &self.lookups }, move |db| {
            let player = filter.player.as_deref().map(searchable);
            db.prepare_cached(
                "SELECT * FROM entries WHERE visitor = ?1 AND rank < ?2 AND (?3 IS NULL OR instr(players, ?3))
                     AND (?4 IS NULL OR variant = ?4) AND (?5 IS NULL OR result = ?5)
                 ORDER BY rank DESC LIMIT ?6",
            )?
            .query_map(params![visitor.0, filter.below_rank, player, filter.variant, filter.result, filter.most], summary)?
            .collect()
        })
        .await
    }

    /// The ids of all a visitor's games, in the order in which they came.
    pub async fn all_ids(&self, visitor: Visitor) -> Result<Vec<String>, StoreError> {
        self.read(&self.searches, move |db| {
            let mut select = db.prepare("SELECT id FROM entries WHERE visitor = ? ORDER BY rowid")?;
            select.query_map([visitor.0], |row| row.get(0))?.collect()
        })
        .await
    }

    pub async fn count_entries(&self, visitor: Visitor) -> Result<usize, StoreError> {
        self.read(&self.searches, move |db| {
            db.query_row("SELECT count(*) FROM entries WHERE visitor = ?", [visitor.0], |row| row.get(0))
        })
        .await
    }

    pub async fn entry_kind(&self, visitor: Visitor, id: String) -> Result<Option<EntryKind>, StoreError> {
        self.read(&self.lookups, move |db| {
            let mut select = db.prepare_cached("SELECT kind FROM entries WHERE id = ? AND visitor = ?")?;
            from_word(select.query_row(params![id, visitor.0], |row| row.get(0)).optional()?)
        })
        .await
    }

    pub async fn entry(&self, visitor: Visitor, id: String) -> Result<Option<Entry>, StoreError> {
        self.read(&self.searches, move |db| read_entry(db, visitor, &id)).await
    }

    /// The PGN of the first few of these games of a visitor's, without any that have gone, and the ids left.
    pub async fn export_piece(
        &self,
        visitor: Visitor,
        mut ids: vec::IntoIter<String>,
    ) -> Result<(String, vec::IntoIter<String>), StoreError> {
        self.read(&self.searches, move |db| {
            let mut pgn = String::new();
            for id in ids.by_ref().take(GAMES_A_PIECE) {
                let game = match read_pgn(db, &id)? {
                    None => read_entry(db, visitor, &id)?.map(|entry| entry.record.to_string()),
                    stored => stored,
                };
                pgn.extend(game.map(|game| game + "\n"));
                if pgn.len() >= BYTES_A_PIECE {
                    break;
                }
            }
            Ok((pgn, ids))
        })
        .await
    }

    /// The last position of each game that a visitor is playing against a friend, with its ply.
    pub async fn positions_in_play(&self, visitor: Visitor) -> Result<Vec<(String, usize)>, StoreError> {
        self.read(&self.lookups, move |db| {
            db.prepare_cached(
                "SELECT fen, plies FROM entries INDEXED BY entries_in_play
                 WHERE visitor = ? AND kind = 'friend' AND status = 'playing'",
            )?
            .query_map([visitor.0], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect()
        })
        .await
    }

    /// Adds records, or replaces those with the same ids.
    pub async fn save_records(&self, visitor: Visitor, records: Vec<NewRecord>) -> Result<(), StoreError> {
        self.write(move |db| {
            records.iter().try_for_each(|record| {
                db.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?)")?
                    .execute([&record.id, &record.pgn])?;
                write_entry(db, &record.id, visitor, &record.listing)
            })
        })
        .await
    }

    pub async fn delete_record(&self, id: String) -> Result<(), StoreError> {
        self.write(move |db| {
            db.execute("DELETE FROM records WHERE id = ?", [&id])?;
            db.execute("DELETE FROM entries WHERE id = ?", [&id]).map(drop)
        })
        .await
    }

    /// Sets one visitor's tags for a played game. Their opponent's stay as they are.
    pub async fn set_own_tags(&self, visitor: Visitor, id: String, tags: &Tags) -> Result<(), StoreError> {
        let (heading, json) =
            (Heading::of(tags), serde_json::json!(tags.iter().collect::<Vec<_>>()).to_string());
        self.write(move |db| {
            db.execute(
                "UPDATE entries SET own_tags = ?, white = ?, black = ?, players = ?, event = ?, date = ?
                 WHERE id = ? AND visitor = ?",
                params![
                    json,
                    heading.white,
                    heading.black,
                    heading.players(),
                    heading.event,
                    heading.date,
                    id,
                    visitor.0
                ],
            )
            .map(drop)
        })
        .await
    }
}

/// Brings a table's entry up to date in the list of each visitor who holds a seat.
pub(super) fn list_table(db: &Connection, table: &Table) -> rusqlite::Result<()> {
    let title = |index: usize| table.players[index].title().unwrap_or_default();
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
            heading: Heading {
                white: title(0),
                black: title(1),
                event: String::new(),
                date: date_of(table.created),
            },
        };
        write_entry(db, &table.id, holder.key.visitor, &listing)?;
    }
    Ok(())
}

fn write_entry(db: &Connection, id: &str, visitor: Visitor, listing: &Listing) -> rusqlite::Result<()> {
    let heading = &listing.heading;
    db.prepare_cached(
        "INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, NULL)
         ON CONFLICT DO UPDATE SET
             rank = ?3, status = ?5, color = ?6, variant = ?7, result = ?8, plies = ?9, fen = ?10,
             white = iif(own_tags IS NULL, ?11, white), black = iif(own_tags IS NULL, ?12, black),
             players = iif(own_tags IS NULL, ?13, players), event = iif(own_tags IS NULL, ?14, event),
             date = iif(own_tags IS NULL, ?15, date)",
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

/// No two entries share a rank, so a rank can mark where a page ends.
fn unique_microseconds() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_max(wall_clock() * 1000, Ordering::Relaxed);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn summary(row: &Row) -> rusqlite::Result<(u64, GameSummary)> {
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

fn read_pgn(db: &Connection, id: &str) -> rusqlite::Result<Option<String>> {
    db.prepare_cached("SELECT pgn FROM records WHERE id = ?")?.query_row([id], |row| row.get(0)).optional()
}

fn read_entry(db: &Connection, visitor: Visitor, id: &str) -> rusqlite::Result<Option<Entry>> {
    let mut select = db.prepare_cached("SELECT own_tags FROM entries WHERE id = ? AND visitor = ?")?;
    let own_tags =
        select.query_row(params![id, visitor.0], |row| row.get::<_, Option<String>>(0)).optional()?;
    let Some(own_tags) = own_tags else { return Ok(None) };
    if let Some(pgn) = read_pgn(db, id)? {
        return Ok(Some(Entry { kind: EntryKind::Record, record: pgn.parse().map_err(unreadable)? }));
    }
    let Some(table) = read_table(db, id)? else { return Ok(None) };
    let mut record = record_of(&table);
    if let Some(json) = own_tags {
        *record.tags_mut() = Tags::default();
        for (name, value) in serde_json::from_str::<Vec<(String, String)>>(&json).map_err(unreadable)? {
            record.tags_mut().set(&name, &value).map_err(unreadable)?;
        }
    }
    Ok(Some(Entry { kind: table.opponent.into(), record }))
}
