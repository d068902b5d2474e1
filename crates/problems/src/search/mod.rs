//! Exhaustive searches, which say whether a goal can be reached and not how.

mod battle;
mod help;
mod last_turn;
mod net;
mod table;

pub use avalanche_engine::raw::prover::Stopped;
use avalanche_engine::solve::MAX_MOVES;
use avalanche_rules::{Move, Square};

pub use self::last_turn::last_turns;
use self::table::Table;
use crate::{Genre, Goal, Stipulation};

const POLL_INTERVAL: u64 = 1024;

/// A move and a push that worked in one position, and may well work in the next.
type Killer = Option<(Move, Option<Square>)>;

/// By the length left, for the attacker and for the defender.
type Killers = [[Killer; 2]; MAX_MOVES as usize + 1];

/// It serves one genre and one goal, on which all that it remembers depends.
pub struct Search<'a> {
    pub genre: Genre,
    pub goal: Goal,
    table: Table,
    killers: Killers,
    should_stop: &'a dyn Fn() -> bool,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(stipulation: Stipulation, should_stop: &'a dyn Fn() -> bool) -> Search<'a> {
        let Stipulation { genre, goal, .. } = stipulation;
        Search { genre, goal, table: Table::new(), killers: Killers::default(), should_stop, nodes: 0 }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes.is_multiple_of(POLL_INTERVAL) && (self.should_stop)() {
            return Err(Stopped);
        }
        self.nodes += 1;
        Ok(())
    }
}
