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
        self.write(move |db| add(db, visitor, decide)).await
    }

    /// Moves one visitor's results to another, for whom only a puzzle's first attempt still counts.
    pub async fn move_puzzle_results(&self, from: Visitor, to: Visitor) -> Result<(), StoreError> {
        self.write(move |db| {
            let brought = results(db, from)?;
            add(db, to, |own| if own.is_empty() { brought } else { puzzles::restored(own, &brought) })?;
            db.execute("DELETE FROM puzzle_results WHERE visitor = ?", [from.0]).map(drop)
        })
        .await
    }
}

fn add(
    db: &Connection,
    visitor: Visitor,
    decide: impl FnOnce(&[PuzzleResult]) -> Vec<PuzzleResult>,
) -> rusqlite::Result<Vec<PuzzleResult>> {
    let mut results = results(db, visitor)?;
    let mut add = db.prepare_cached("INSERT OR REPLACE INTO puzzle_results VALUES (?, ?, ?, ?, ?)")?;
    let next = "SELECT coalesce(max(number), 0) + 1 FROM puzzle_results WHERE visitor = ?";
    let first: u64 = db.prepare_cached(next)?.query_row([visitor.0], |row| row.get(0))?;
    for (number, result) in (first..).zip(decide(&results)) {
        add.execute(params![visitor.0, result.id, number, word(result.outcome), result.change])?;
        puzzles::add(&mut results, result);
    }
    Ok(results)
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
