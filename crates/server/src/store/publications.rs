//! The records that their owners have published.

use rusqlite::{OptionalExtension, Row, params};

use super::{Store, StoreError};
use crate::{limits, queue::Asker, secret::new_id};

/// Published notes on a tournament's game.
pub struct Annotation {
    pub game: String,
    pub annotator: String,
    /// None if a bulletin has no room for it.
    pub pgn: Option<String>,
}

impl Store {
    /// The id in a record's public link.
    pub async fn publication(&self, record: String) -> Result<Option<String>, StoreError> {
        let select = "SELECT id FROM publications WHERE record = ?";
        self.look_up(move |db| db.prepare_cached(select)?.query_row([record], |row| row.get(0)).optional())
            .await
    }

    /// A record that is published already keeps its link. `game` is the tournament's game that it annotates.
    pub async fn publish(&self, record: String, game: Option<String>) -> Result<(), StoreError> {
        let insert = "INSERT INTO publications SELECT ?1, id, ?3 FROM records WHERE id = ?2
            ON CONFLICT (record) DO UPDATE SET game = ?3";
        self.write(move |db| db.execute(insert, params![new_id(), record, game]).map(drop)).await
    }

    pub async fn unpublish(&self, record: String) -> Result<(), StoreError> {
        self.write(move |db| db.execute("DELETE FROM publications WHERE record = ?", [record]).map(drop))
            .await
    }

    /// A closed account's are not shown.
    pub async fn published_pgn(&self, asker: Asker, id: String) -> Result<Option<String>, StoreError> {
        let select = "SELECT pgn FROM publications JOIN records ON records.id = record JOIN entries ON entries.id = record
            LEFT JOIN accounts USING (visitor) WHERE publications.id = ? AND coalesce(state, 'open') = 'open'";
        self.search(asker, move |db| db.prepare_cached(select)?.query_row([id], |row| row.get(0)).optional())
            .await
    }

    /// The latest that the organiser and each player have published of each of a tournament's games. The organiser's
    /// come first, and then the latest.
    pub async fn annotations(&self, asker: Asker, tournament: String) -> Result<Vec<Annotation>, StoreError> {
        self.search(asker, move |db| {
            let mut select = db.prepare_cached(
                "SELECT game, name, record, max(rank) AS latest FROM tournaments
                     JOIN pairings ON pairings.tournament = tournaments.id JOIN publications USING (game)
                     JOIN games ON games.id = game JOIN entries ON entries.id = record JOIN accounts USING (visitor)
                 WHERE tournaments.id = ? AND state = 'open' AND accounts.id IN (organiser, white_account, black_account)
                 GROUP BY game, accounts.id ORDER BY accounts.id IS NOT organiser, latest DESC",
            )?;
            let mut read = db.prepare_cached("SELECT pgn FROM records WHERE id = ? AND octet_length(pgn) <= ?")?;
            let mut room = limits::ANNOTATION_BYTES;
            let annotation = |row: &Row| {
                let fitting = params![row.get::<_, String>(2)?, room.min(limits::ANNOTATION_BYTES_A_GAME)];
                let pgn: Option<String> = read.query_row(fitting, |row| row.get(0)).optional()?;
                room -= pgn.as_ref().map_or(0, String::len);
                Ok(Annotation { game: row.get(0)?, annotator: row.get(1)?, pgn })
            };
            select.query_map([tournament], annotation)?.collect()
        })
        .await
    }
}
