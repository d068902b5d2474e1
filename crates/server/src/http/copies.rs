//! Tells which games of a file a visitor has already.

use std::collections::HashMap;

use avalanche_app::archive::Fingerprint;

use crate::{
    queue::Asker,
    store::{Owned, Store, StoreError},
};

/// Each game of the list answers for one game of the file, so a file that holds a game twice keeps both.
pub struct Copies<'a> {
    store: &'a Store,
    asker: Asker,
    counts: HashMap<Fingerprint, usize>,
    /// By their last position, the games that are counted at most as they were imported.
    unread: HashMap<String, Vec<(String, Option<Fingerprint>)>>,
}

impl<'a> Copies<'a> {
    pub fn new(store: &'a Store, asker: Asker, games: Vec<Owned>) -> Copies<'a> {
        let mut copies = Copies { store, asker, counts: HashMap::new(), unread: HashMap::new() };
        for Owned { id, fen, imported_as } in games {
            copies.count(imported_as);
            copies.unread.entry(fen).or_default().push((id, imported_as));
        }
        copies
    }

    /// Whether the list has a copy of the game that ends in `fen`, and that has answered for no other.
    pub async fn claim(&mut self, game: Fingerprint, fen: &str) -> Result<bool, StoreError> {
        if self.counts.get(&game).is_none_or(|&count| count == 0) {
            self.read(fen).await?;
        }
        Ok(self.counts.get_mut(&game).filter(|count| **count > 0).map(|count| *count -= 1).is_some())
    }

    /// Counts the games that end in this position as they are now.
    async fn read(&mut self, fen: &str) -> Result<(), StoreError> {
        let (ids, counted): (Vec<_>, Vec<_>) = self.unread.remove(fen).into_iter().flatten().unzip();
        let (mut ids, mut counted) = (ids.into_iter(), counted.into_iter());
        while ids.len() > 0 {
            let games;
            (games, ids) = self.store.pgn_piece(self.asker, ids).await?;
            for (pgn, counted) in games.into_iter().zip(&mut counted) {
                self.count(pgn.as_deref().map(Fingerprint::of).filter(|&now| Some(now) != counted));
            }
        }
        Ok(())
    }

    fn count(&mut self, game: Option<Fingerprint>) {
        if let Some(game) = game {
            *self.counts.entry(game).or_default() += 1;
        }
    }
}
