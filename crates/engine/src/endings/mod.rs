//! Playing by the endgame tables, under the draw rules that they leave out.

mod fifty_moves;
mod root;

use avalanche_endings::{Prober, Tables, Value};
use avalanche_rules::{Game, Position, Turn};

use self::fifty_moves::Proofs;
pub use self::fifty_moves::unproved_win;

/// What the limits of a search leave for work in the tables.
pub trait Allowance {
    /// Counts these nodes, and says whether there may be more.
    fn spend(&mut self, nodes: u64) -> bool;

    /// Whether to look up a position's turns where that only makes the answer fuller.
    fn has_time_for(&mut self, position: &Position) -> bool;
}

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

    /// Carries a line that ends in a won or lost position on toward the win, unless a draw rule would end it first.
    pub fn extend(&mut self, game: &Game, turns: &mut Vec<Turn>, allowance: &mut dyn Allowance) {
        let mut later = game.clone();
        if turns.iter().any(|&turn| later.play(turn).is_err()) {
            return;
        }
        while self.value(later.position()).is_some_and(|value| !matches!(value, Value::Draw | Value::Loss(0)))
            && allowance.has_time_for(later.position())
            && let Some(turn) = self.prober.probe(later.position()).ok().and_then(|probe| probe.best().next())
            && later.play(turn).is_ok()
        {}
        if later.outcome().is_none_or(|outcome| outcome.result().winner().is_some()) {
            *turns = later.turns()[game.turns().len()..].to_vec();
        }
    }
}
