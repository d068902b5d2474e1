//! A review whose searches are made elsewhere, by engines that share no memory with it.
//!
//! It is run again and again from its start, with the lines found so far, until it wants no more.

use std::collections::HashMap;

use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, GameResult, Turn};

pub use crate::analyst::BestLine;
use crate::{
    Budget, Review, Reviewer,
    analyst::{Analyst, Searcher},
};

/// A search of the game as it stood after `ply` turns, among `turns` or else among all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    pub ply: usize,
    pub nodes: u64,
    pub turns: Vec<Turn>,
}

#[derive(Debug)]
pub enum Stage {
    /// These can be made in any order. With them, the review's progress reaches `done`.
    Wants {
        searches: Vec<Search>,
        done: usize,
    },
    Done(Review),
}

impl Search {
    /// Gives nothing if it is stopped.
    pub fn run(self, mut game: Game, engine: &mut Engine, control: &Control) -> Option<BestLine> {
        game.truncate(self.ply);
        engine.best_line(&game, Budget::nodes(self.nodes), self.turns, control)
    }
}

struct Memo {
    found: HashMap<Search, BestLine>,
    wanted: Vec<Search>,
}

impl Searcher for Memo {
    fn best_line(&mut self, game: &Game, budget: Budget, turns: Vec<Turn>, _: &Control) -> Option<BestLine> {
        let search = Search { ply: game.turns().len(), nodes: budget.node_count()?, turns };
        let line = self.found.get(&search).cloned();
        self.wanted.extend(line.is_none().then_some(search));
        line
    }
}

/// The budget must be one of nodes.
pub fn review(
    game: &Game,
    result: Option<GameResult>,
    budget: Budget,
    found: HashMap<Search, BestLine>,
) -> Stage {
    let (mut memo, control, mut done) = (Memo { found, wanted: Vec::new() }, Control::new(), 0);
    let mut reviewer = Reviewer::of(Analyst { engine: &mut memo, budget, control: &control });
    let review = reviewer.review_with_result(game, result, |reached, _| done = reached);
    review.map_or(Stage::Wants { searches: memo.wanted, done }, Stage::Done)
}
