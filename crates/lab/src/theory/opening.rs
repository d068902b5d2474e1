//! Varying the openings without favouring a side. Random turns would drown White's advantage in noise, so both
//! sides choose among turns near the best, by one rule and equally often.

use anyhow::{Context, Result};
use avalanche_engine::{Control, Engine, Limits, Score, raw};
use avalanche_matches::TimeControl;
use avalanche_rules::{Game, Turn};
use avalanche_study::raw::book::near_best;
use fastrand::Rng;

use crate::{
    book::tree::{Tree, VARIED_TURNS},
    multi_pv::first_turns,
};

/// Only so many of the best turns are chosen among.
const BOOK_CANDIDATES: usize = 8;
const SEARCHED_CANDIDATES: usize = 4;

pub struct Opening {
    pub game: Game,
    /// The centipawns that White and Black gave away for the sake of variety.
    pub conceded: [i32; 2],
}

/// Goes on with a game, by the book's tree while that has the position. A turn `margin` centipawns below the
/// best is never chosen.
pub fn play(
    mut game: Game,
    tree: Option<&Tree>,
    engine: &mut Engine,
    tc: TimeControl,
    margin: i32,
    rng: &mut Rng,
) -> Result<Opening> {
    let mut conceded = [0; 2];
    engine.clear();
    while game.turns().len() < VARIED_TURNS && game.outcome().is_none() {
        let candidates = match tree.and_then(|tree| tree.node(game.position())) {
            Some(node) => {
                node.ranked().iter().take(BOOK_CANDIDATES).map(|branch| (branch.turn, branch.score)).collect()
            }
            None => search(&game, engine, tc),
        };
        let (turn, loss) = near_best(&candidates, margin, rng).context("the engine found no turn")?;
        conceded[game.position().side_to_move().index()] += loss;
        game.play(turn)?;
    }
    Ok(Opening { game, conceded })
}

/// It takes about twice the time control, since it has several lines to follow.
fn search(game: &Game, engine: &mut Engine, tc: TimeControl) -> Vec<(Turn, Score)> {
    let mut limits = Limits::default();
    limits.lines = SEARCHED_CANDIDATES;
    match tc {
        TimeControl::Nodes(nodes) => raw::set_soft_nodes(&mut limits, nodes),
        TimeControl::Time(time) => limits.time = Some(2 * time),
        TimeControl::Clock { base, increment } => limits.time = Some(2 * (base / 30 + increment)),
    }
    first_turns(&engine.search(game, &limits, &Control::new(), |_| {}))
}
