//! The records that their owners have published.

use rusqlite::{OptionalExtension, params};

use super::{Store, StoreError};
use crate::{
    error::{ApiError, ApiResult},
    limits,
    queue::Asker,
    secret::new_id,
};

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

    /// What the organiser and each game's players have published of a tournament's games: the game's id, the
    /// annotator's name and the PGN. The organiser's come first, and then the latest.
    pub async fn annotations(
        &self,
        asker: Asker,
        tournament: String,
    ) -> ApiResult<Vec<(String, String, String)>> {
        let all = self.search(asker, move |db| {
            let mut select = db.prepare_cached(
                "SELECT game, name, record FROM tournaments JOIN pairings ON pairings.tournament = tournaments.id
                     JOIN publications USING (game) JOIN games ON games.id = game
                     JOIN entries ON entries.id = record JOIN accounts USING (visitor)
                 WHERE tournaments.id = ? AND state = 'open' AND accounts.id IN (organiser, white_account, black_account)
                 ORDER BY accounts.id IS NOT organiser, rank DESC",
            )?;
            let (mut found, mut bytes) = (Vec::new(), 0);
            for row in select.query_map([tournament], |row| <(String, String, String)>::try_from(row))? {
                let (game, name, record) = row?;
                let pgn: String = db.query_row("SELECT pgn FROM records WHERE id = ?", [record], |row| row.get(0))?;
                bytes += pgn.len();
                if bytes > limits::ANNOTATION_BYTES {
                    return Ok(None);
                }
                found.push((game, name, pgn));
            }
            Ok(Some(found))
        });
        let megabytes = limits::ANNOTATION_BYTES >> 20;
        all.await?.ok_or_else(|| {
            ApiError::too_large(format!("the published notes on its games are over {megabytes} MB"))
        })
    }
}
