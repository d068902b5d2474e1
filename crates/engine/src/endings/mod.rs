//! Playing by the endgame tables, under the draw rules that they leave out.

mod fifty_moves;
mod root;

use avalanche_endings::{Prober, Tables, Value};
use avalanche_rules::{Game, Position, Turn};

use self::fifty_moves::Proofs;

/// One thread's view of the tables.
pub struct Endings {
    prober: Prober,
    proofs: Proofs,
}

impl Endings {
    pub fn new(tables: &Tables) -> Option<Box<Endings>> {
        let endings = || Endings { prober: Prober::new(tables.clone()), proofs: Proofs::default() };
        (tables.most_men() > 0).then(|| Box::new(endings()))
    }

    pub fn most_men(&self) -> usize {
        self.prober.tables().most_men()
    }

    pub fn clear(&mut self) {
        self.proofs = Proofs::default();
    }

    /// A table that is missing or refused is done without.
    pub fn value(&mut self, position: &Position) -> Option<Value> {
        position.castling_rooks().is_empty().then(|| self.prober.value(position).ok())?
    }

    /// Carries a line that ends in a won or lost position on to the end of the game.
    pub fn extend(&mut self, game: &Game, turns: &mut Vec<Turn>) {
        let mut game = game.clone();
        if turns.iter().any(|&turn| game.play(turn).is_err()) {
            return;
        }
        while self.value(game.position()).is_some_and(|value| !matches!(value, Value::Draw | Value::Loss(0)))
            && let Some(turn) = self.prober.probe(game.position()).ok().and_then(|probe| probe.best().next())
            && game.play(turn).is_ok()
        {
            turns.push(turn);
        }
    }
}
