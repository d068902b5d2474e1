//! Each visitor's results at the puzzles.

use avalanche_app::puzzles::{self, PuzzleResult};
use rusqlite::{Connection, params};

use super::{Store, StoreError, from_word, word};
use crate::{queue::Asker, secret::Visitor};

impl Store {
    /// The oldest comes first.
    pub async fn puzzle_results(&self, asker: Asker) -> Result<Vec<PuzzleResult>, StoreError> {
        self.search(asker, move |db| results(db, asker.visitor)).await
    }

    /// Stores what `decide` makes of the results so far, and returns them all. No other write comes between.
    pub async fn add_puzzle_results(
        &self,
        visitor: Visitor,
        decide: impl FnOnce(&[PuzzleResult]) -> Vec<PuzzleResult> + Send + 'static,
    ) -> Result<Vec<PuzzleResult>, StoreError> {
        self.write(move |db| {
            let mut results = results(db, visitor)?;
            let mut add = db.prepare_cached(
                "INSERT OR REPLACE INTO puzzle_results
                 SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3, ?4 FROM puzzle_results WHERE visitor = ?1",
            )?;
            for result in decide(&results) {
                add.execute(params![visitor.0, result.id, word(result.outcome), result.change])?;
                puzzles::add(&mut results, result);
            }
            Ok(results)
        })
        .await
    }
}

fn results(db: &Connection, visitor: Visitor) -> rusqlite::Result<Vec<PuzzleResult>> {
    let mut query = db.prepare_cached(
        "SELECT puzzle, outcome, change FROM puzzle_results WHERE visitor = ? ORDER BY number",
    )?;
    let rows = query.query_map([visitor.0], |row| {
        Ok(PuzzleResult { id: row.get(0)?, outcome: from_word(row.get(1)?)?, change: row.get(2)? })
    })?;
    rows.collect()
}
