//! Finds, moves and removes what a visitor or an account has. Each write is small, since turns wait behind it.

use rusqlite::params;

use super::{Store, StoreError};
use crate::secret::Visitor;

const RECORDS_A_WRITE: usize = 200;

impl Store {
    /// The games in which a visitor holds a seat, or in which an account has played.
    pub async fn played_games(
        &self,
        visitor: Visitor,
        account: Option<u64>,
    ) -> Result<Vec<String>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT id FROM entries WHERE visitor = ?1 AND kind != 'record'
                 UNION SELECT id FROM games WHERE white_account = ?2 OR black_account = ?2",
            )?
            .query_map(params![visitor.0, account], |row| row.get(0))?
            .collect()
        })
        .await
    }

    /// Those against people, which have begun and not ended.
    pub async fn games_in_play(&self, visitor: Visitor) -> Result<Vec<String>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT id FROM entries INDEXED BY entries_in_play
                 WHERE visitor = ? AND kind = 'friend' AND status = 'playing'",
            )?
            .query_map([visitor.0], |row| row.get(0))?
            .collect()
        })
        .await
    }

    /// Gives all a visitor's records to another, or with none deletes them.
    pub async fn move_records(&self, from: Visitor, to: Option<Visitor>) -> Result<(), StoreError> {
        let piece = "SELECT id FROM entries WHERE visitor = ?1 AND kind = 'record' ORDER BY rank LIMIT ?2";
        let step = move |db: &rusqlite::Connection| match to {
            Some(to) => db.execute(
                &format!("UPDATE entries SET visitor = ?3 WHERE id IN ({piece})"),
                params![from.0, RECORDS_A_WRITE, to.0],
            ),
            None => {
                let delete = |table| {
                    db.execute(
                        &format!("DELETE FROM {table} WHERE id IN ({piece})"),
                        params![from.0, RECORDS_A_WRITE],
                    )
                };
                delete("records").and_then(|_| delete("entries"))
            }
        };
        while self.write(step).await? == RECORDS_A_WRITE {}
        Ok(())
    }
}
