//! My games: searching a visitor's list, and reading and changing the games in it.

use std::vec;

use avalanche_app::archive::{
    EntryKind, Filter, Fingerprint, GameList, GameSummary, NameSearch, storable_pgn,
};
use avalanche_app::fair;
use avalanche_records::{Record, Tags};
use avalanche_rules::{Position, Variant};
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    Store, StoreError,
    entries::{summary, with_game, write_entry, write_heading},
    from_word,
    games::read_game,
    own_tags, unreadable,
};
use crate::{queue::Asker, secret::Visitor, time::wall_clock};

/// Import and export go in small pieces, so that a turn never waits long behind them.
pub const GAMES_A_PIECE: usize = 100;
pub const BYTES_A_PIECE: usize = 256 << 10;

/// A game of a visitor's list, with their own tags.
pub struct Entry {
    pub kind: EntryKind,
    pub pgn: String,
    pub tags: Tags,
}

/// What finds a game of a visitor's list again in a file.
pub struct Owned {
    pub id: String,
    /// The last position.
    pub fen: String,
    /// What it was when it was imported, whatever has been changed since.
    pub imported_as: Option<Fingerprint>,
}

/// A record made ready for the writer, which should have nothing to do but write.
pub struct NewRecord {
    pub summary: GameSummary,
    pub pgn: String,
    pub imported_as: Option<Fingerprint>,
}

impl Entry {
    pub fn new(kind: EntryKind, record: &Record) -> Entry {
        Entry { kind, pgn: record.to_string(), tags: record.tags().clone() }
    }
}

impl NewRecord {
    pub fn new(id: String, record: &Record) -> avalanche_app::Result<NewRecord> {
        let summary = GameSummary::of_record(id, record, wall_clock());
        Ok(NewRecord { summary, pgn: storable_pgn(record)?, imported_as: None })
    }
}

impl Store {
    /// A page of a visitor's list.
    pub async fn list(&self, asker: Asker, filter: Filter) -> Result<GameList, StoreError> {
        let is_search = filter.player.is_some() || filter.variant.is_some() || filter.result.is_some();
        let now = self.uptime.now();
        let work = move |db: &Connection| list(db, asker.visitor, &filter, now);
        if is_search { self.search(asker, work).await } else { self.look_up(work).await }
    }

    /// All a visitor's games, in the order in which they came, each as `keep` makes it.
    pub async fn all_owned<T: Send + 'static>(
        &self,
        asker: Asker,
        keep: fn(Owned) -> T,
    ) -> Result<Vec<T>, StoreError> {
        self.search(asker, move |db| {
            db.prepare("SELECT id, fen, imported_as FROM entries WHERE visitor = ? ORDER BY rowid")?
                .query_map([asker.visitor.0], |row| {
                    let imported_as = row.get::<_, Option<_>>(2)?.map(Fingerprint);
                    Ok(keep(Owned { id: row.get(0)?, fen: row.get(1)?, imported_as }))
                })?
                .collect()
        })
        .await
    }

    pub async fn count_entries(&self, asker: Asker) -> Result<usize, StoreError> {
        self.search(asker, move |db| {
            db.query_row("SELECT count(*) FROM entries WHERE visitor = ?", [asker.visitor.0], |row| {
                row.get(0)
            })
        })
        .await
    }

    pub async fn entry_kind(&self, visitor: Visitor, id: String) -> Result<Option<EntryKind>, StoreError> {
        self.look_up(move |db| {
            let mut select = db.prepare_cached("SELECT kind FROM entries WHERE id = ? AND visitor = ?")?;
            from_word(select.query_row(params![id, visitor.0], |row| row.get(0)).optional()?)
        })
        .await
    }

    pub async fn entry(&self, asker: Asker, id: String) -> Result<Option<Entry>, StoreError> {
        self.search(asker, move |db| read_entry(db, asker.visitor, &id)).await
    }

    /// The PGN of each of the first few of these games of a visitor's, and the ids left. A game that has gone has none.
    pub async fn pgn_piece(
        &self,
        asker: Asker,
        mut ids: vec::IntoIter<String>,
    ) -> Result<(Vec<Option<String>>, vec::IntoIter<String>), StoreError> {
        self.search(asker, move |db| {
            let (mut games, mut bytes) = (Vec::new(), 0);
            for id in ids.by_ref().take(GAMES_A_PIECE) {
                let game = match read_pgn(db, &id)? {
                    None => read_entry(db, asker.visitor, &id)?.map(|entry| entry.pgn),
                    stored => stored,
                };
                bytes += game.as_ref().map_or(0, String::len);
                games.push(game);
                if bytes >= BYTES_A_PIECE {
                    break;
                }
            }
            Ok((games, ids))
        })
        .await
    }

    /// The last position of each game that a visitor is playing against a friend, with its ply. The turns of a fair
    /// start count.
    pub async fn positions_in_play(&self, visitor: Visitor) -> Result<Vec<(String, usize)>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT fen, plies, start_fen FROM entries INDEXED BY entries_in_play JOIN games USING (id)
                 WHERE visitor = ? AND kind = 'friend' AND status = 'playing'",
            )?
            .query_map([visitor.0], |row| {
                let start = Position::from_fen(row.get_ref(2)?.as_str()?, Variant::STANDARD);
                let drawn = start.ok().and_then(|start| fair::line_to(&start)).map_or(0, |_| fair::TURNS);
                Ok((row.get(0)?, drawn + row.get::<_, usize>(1)?))
            })?
            .collect()
        })
        .await
    }

    /// Adds records, or replaces those with the same ids.
    pub async fn save_records(&self, visitor: Visitor, records: Vec<NewRecord>) -> Result<(), StoreError> {
        self.write(move |db| {
            records.iter().try_for_each(|record| {
                db.prepare_cached("INSERT INTO records VALUES (?1, ?2) ON CONFLICT DO UPDATE SET pgn = ?2")?
                    .execute([&record.summary.id, &record.pgn])?;
                write_entry(db, visitor, &record.summary)?;
                write_heading(db, visitor, &record.summary)?;
                let Some(Fingerprint(imported_as)) = record.imported_as else { return Ok(()) };
                db.prepare_cached("UPDATE entries SET imported_as = ? WHERE id = ?")?
                    .execute(params![imported_as, record.summary.id])
                    .map(drop)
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

    /// Sets one visitor's tags for a played game, of which they have `seen` those with these names. Their
    /// opponent's stay as they are.
    pub async fn set_own_tags(
        &self,
        visitor: Visitor,
        id: String,
        tags: Tags,
        seen: Option<Vec<String>>,
    ) -> Result<(), StoreError> {
        self.write(move |db| {
            let Some(live) = read_game(db, &id)? else { return Ok(()) };
            let own = own_tags::read(db, visitor, &id)?.edited(&live, &tags, seen.as_deref());
            own_tags::write(db, visitor, &id, &own)?;
            let tags = own.over(&live).map_err(unreadable)?;
            write_heading(db, visitor, &GameSummary::of_live(&live, live.side_to_move(), &tags, wall_clock()))
        })
        .await
    }
}

fn list(db: &Connection, visitor: Visitor, filter: &Filter, now: u64) -> rusqlite::Result<GameList> {
    let search = NameSearch::new(filter.player.as_deref().unwrap_or_default());
    let longest = search.0.iter().max_by_key(|word| word.len());
    let mut select = db.prepare_cached(
        "SELECT * FROM entries WHERE visitor = ?1 AND rank < ?2 AND (?3 IS NULL OR instr(players, ?3))
             AND (?4 IS NULL OR variant = ?4) AND (?5 IS NULL OR result = ?5)
         ORDER BY rank DESC",
    )?;
    let rows = select.query_map(
        params![visitor.0, filter.below_rank, longest, filter.variant, filter.result],
        |row| {
            let players: String = row.get("players")?;
            let matches = players.split('\n').any(|name| search.matches(name));
            matches.then(|| summary(row)).transpose()
        },
    )?;
    let found: Vec<(u64, GameSummary)> =
        rows.filter_map(Result::transpose).take(filter.most + 1).collect::<Result<_, _>>()?;
    let next = (found.len() > filter.most).then(|| found[filter.most - 1].0.to_string());
    let games = found.into_iter().take(filter.most).map(|(_, game)| with_game(db, game, now));
    Ok(GameList { games: games.collect::<Result<_, _>>()?, next })
}

fn read_pgn(db: &Connection, id: &str) -> rusqlite::Result<Option<String>> {
    db.prepare_cached("SELECT pgn FROM records WHERE id = ?")?.query_row([id], |row| row.get(0)).optional()
}

fn read_entry(db: &Connection, visitor: Visitor, id: &str) -> rusqlite::Result<Option<Entry>> {
    if !db
        .prepare_cached("SELECT 1 FROM entries WHERE id = ? AND visitor = ?")?
        .exists(params![id, visitor.0])?
    {
        return Ok(None);
    }
    if let Some(pgn) = read_pgn(db, id)? {
        // We wrote it, so its tags end at a blank line, and its turns need not be played again.
        let head: Record = pgn.split("\n\n").next().unwrap_or_default().parse().map_err(unreadable)?;
        return Ok(Some(Entry { kind: EntryKind::Record, tags: head.tags().clone(), pgn }));
    }
    let Some(live) = read_game(db, id)? else { return Ok(None) };
    let mut record = live.record();
    *record.tags_mut() = own_tags::seen_by(db, visitor, &live)?;
    Ok(Some(Entry::new(EntryKind::Played(live.opponent()), &record)))
}
